//! Everyone's record. All of a server's guests share one running total.

use super::database::{Store, lock};
use crate::{data::Error, play::statistics::Career};

impl Store {
    /// People's careers in order of name, and then the computer's.
    pub(crate) fn careers(&self) -> Result<Vec<Career>, Error> {
        let mut ledger = lock(&self.ledger);
        loop {
            let is_up_to_date = self.read(|sql| ledger.read_on(sql, self.file()))?;
            if is_up_to_date {
                return Ok(ledger.statistics.careers());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        play::testing::{CHAIN, RACE, finished, name},
        store::Paths,
    };

    #[test]
    fn the_running_total_equals_a_fresh_one_whatever_another_program_does() {
        let home = tempfile::tempdir().unwrap();
        let fresh = || Store::new(Some(Paths::within(home.path(), home.path())));
        let kept = fresh();
        let check = |games: usize| {
            let careers = kept.careers().unwrap();
            assert_eq!(careers, fresh().careers().unwrap());
            assert_eq!(careers[0].win_rates.len(), games);
        };
        let run = |script: &str| fresh().write(|sql| Ok(sql.execute_batch(script)?)).unwrap();
        for seed in 1..4 {
            fresh().add_game(&finished(CHAIN, seed)).unwrap();
            check(seed as usize);
        }

        // This game ends after the clock has been set back.
        fresh().add_game(&finished(RACE, 1)).unwrap();
        run("UPDATE games SET played_at = 0 WHERE id = 4");
        check(4);

        // These are more than one read takes, and many end in the same millisecond.
        let double = "CREATE TEMP TABLE copies AS SELECT * FROM games; UPDATE copies SET id = NULL;
                      INSERT INTO games SELECT * FROM copies; DROP TABLE copies;";
        run(&double.repeat(10));
        check(4096);
        assert_eq!(kept.all_games().unwrap(), kept.games(0, 5000).unwrap().rows);

        run("INSERT INTO players (name_key, name) VALUES ('ann', 'Ann')");
        fresh().rename_player(&fresh().account(&name("Ann")).unwrap(), &name("Anna")).unwrap();
        check(4096);
        assert_eq!(kept.careers().unwrap()[0].name, "Anna");

        std::fs::remove_file(home.path().join("namerace.db")).unwrap();
        fresh().add_game(&finished(RACE, 1)).unwrap();
        check(1);
    }
}
