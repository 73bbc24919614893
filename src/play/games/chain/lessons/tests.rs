use super::*;
use crate::{odds, play::games::chain::coach::Reason, rules::Input};

#[test]
fn the_answers_are_the_solvers_best_and_every_other_spot_has_a_reason() {
    let lessons = parse().unwrap();
    assert_eq!(lessons.len(), COUNT);
    for step in lessons.iter().flat_map(|lesson| &lesson.steps) {
        let choices = odds::choices(&step.puzzle.game(), Side::First);
        let (_, best) = odds::best(&choices).unwrap();
        let mut best_columns = Vec::new();
        for (choice, win) in choices {
            let Input::Column(column) = choice else { panic!() };
            let verdict = step.judge(column).unwrap();
            assert_ne!(verdict.explanation.reason, Reason::Other, "{}", step.ask);
            if win + odds::TIE >= best {
                best_columns.push(column);
            } else {
                assert!(best - win >= 0.02 && !verdict.is_right, "{}", step.ask);
            }
        }
        assert_eq!(step.answers, best_columns, "{}", step.ask);
    }
}

const YOU: Side = Side::First;
const RIVAL: Side = Side::Second;

/// The numbers in a text, whether in figures or in words.
fn numbers_in(text: &str) -> Vec<usize> {
    const WORDS: [&str; 10] =
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    let number = |word: &str| {
        word.parse().ok().or_else(|| WORDS.iter().position(|name| word.eq_ignore_ascii_case(name)))
    };
    text.split(|c: char| !c.is_alphanumeric()).filter_map(number).collect()
}

/// What can be counted on a step's board. Rows and spots count from 1.
struct Counts<'a>(&'a Step);

impl Counts<'_> {
    fn row(&self) -> usize {
        usize::from(self.0.puzzle.row + 1)
    }

    fn answer(&self) -> usize {
        self.0.answers[0].into()
    }

    fn spot(&self, number: usize) -> Spot {
        Spot { row: self.0.puzzle.row, column: number as u8 - 1 }
    }

    fn after(&self, number: usize) -> Board {
        self.0.puzzle.board.with(self.spot(number), YOU)
    }

    fn need_now(&self, side: Side) -> usize {
        self.0.puzzle.board.distance(side).unwrap().into()
    }

    fn need(&self, side: Side, after: usize) -> usize {
        self.after(after).distance(side).unwrap().into()
    }

    fn routes(&self, after: usize) -> usize {
        self.after(after).routes(YOU).len()
    }

    /// The rolled row's empty spots that pass a test.
    fn spots_where<const N: usize>(&self, test: impl Fn(usize) -> bool) -> [usize; N] {
        let empty = self.0.puzzle.board.empty_in(self.0.puzzle.row);
        let numbers = empty.map(|spot| usize::from(spot.column + 1));
        numbers.filter(|&number| test(number)).collect::<Vec<_>>().try_into().unwrap()
    }

    /// The spots of a row that touch the answer.
    fn touching(&self, row: usize) -> Vec<Spot> {
        let answer = self.spot(self.answer());
        self.0.puzzle.board.row(row as u8 - 1).filter(|spot| spot.touches(answer)).collect()
    }

    /// The spots of a row that lie on the learner's routes after the answer.
    fn links<const N: usize>(&self, row: usize) -> [usize; N] {
        let routes = self.after(self.answer()).routes(YOU).concat();
        let links = self.touching(row).into_iter().filter(|spot| routes.contains(spot));
        links.map(|spot| usize::from(spot.column + 1)).collect::<Vec<_>>().try_into().unwrap()
    }

    /// The rows of the learner's names to which the answer makes a bridge.
    fn bridged_rows(&self) -> Vec<usize> {
        let board = self.0.puzzle.board;
        let answer = self.spot(self.answer());
        let is_bridged = |name: &Spot| {
            let is_link = |link: &Spot| link.touches(answer) && link.touches(*name);
            let links = board.spots().filter(is_link).filter(|&link| board.owner(link).is_none());
            board.owner(*name) == Some(YOU) && !name.touches(answer) && links.count() == 2
        };
        board.spots().filter(is_bridged).map(|name| usize::from(name.row + 1)).collect()
    }
}

/// For each step, the numbers of its question and then of its praise, worked out from its board.
const NUMBERS: [fn(&Counts<'_>) -> Vec<usize>; 13] = [
    |it| vec![it.row()],
    |it| vec![it.touching(it.row() - 1).len(), it.touching(it.row() + 1).len(), it.row()],
    |it| vec![it.need_now(YOU), it.row(), it.need(YOU, it.answer()), it.need(YOU, it.answer())],
    |it| {
        let [other_end] = it.spots_where(|spot| spot != it.answer());
        // The coach counts the shortest way anywhere, and the lesson only those round that end.
        let round_that_end = it.after(other_end).with(it.spot(it.answer()), RIVAL).distance(YOU);
        assert_eq!(round_that_end.map(usize::from), Some(it.need(YOU, other_end)));
        vec![it.need(YOU, it.answer()), it.need(YOU, other_end)]
    },
    |it| {
        assert_eq!(it.0.puzzle.board.routes(RIVAL).len(), 1, "Rival's only winning spot");
        vec![it.need_now(RIVAL), it.need(RIVAL, it.answer())]
    },
    |it| {
        let [] = it.spots_where(|spot| it.need(YOU, spot) < it.need_now(YOU));
        vec![it.row(), it.need_now(RIVAL), it.need(RIVAL, it.answer())]
    },
    |it| {
        let need = it.need(YOU, it.answer());
        let [best, other] = it.spots_where(|spot| it.need(YOU, spot) == need);
        let spare_ways = it.routes(best) - 1;
        vec![best, other, need, it.routes(best), spare_ways, other, it.routes(other)]
    },
    |it| {
        let touching_chain: [usize; 2] = it.spots_where(|spot| it.need(YOU, spot) == 1);
        let [other, _] = touching_chain;
        let above = it.row() - 1;
        let [left, right] = it.links(above);
        vec![touching_chain.len(), it.row(), above, left, right, above, other, it.routes(other)]
    },
    |it| {
        let Route { spots, alternatives, .. } = it.0.bridge.as_ref().unwrap();
        let owners = |spots: &[Spot]| {
            Vec::from_iter(spots.iter().map(|&spot| it.0.puzzle.board.owner(spot)))
        };
        assert_eq!((owners(spots), owners(alternatives)), (vec![Some(YOU); 2], vec![None; 2]));
        let [top, bottom] = [0, 1].map(|end| usize::from(spots[end].row + 1));
        assert_eq!(it.bridged_rows(), [bottom]);
        let [left, right] = it.links(bottom + 1);
        vec![top, bottom, alternatives.len(), it.row(), left, right, bottom + 1]
    },
    |it| {
        let bridged = it.bridged_rows();
        let [up, down] = [it.row() - 1, it.row() + 1].map(|row| it.links::<2>(row).len());
        assert_eq!(up, down);
        let crossed = it.row() - bridged[0];
        vec![crossed, bridged.len(), it.need(YOU, it.answer()), up, it.routes(it.answer())]
    },
    |_| Vec::new(),
    |it| {
        let [first, second] = it.spots_where(|spot| it.need(RIVAL, spot) > it.need_now(RIVAL));
        vec![first, second, it.need(YOU, it.answer()), it.need(RIVAL, it.answer())]
    },
    |it| {
        assert!(it.need(YOU, it.answer()) < it.need_now(YOU), "it shortens your route");
        let rivals = |board: Board| board.routes_within(RIVAL, it.need_now(RIVAL) as u8).len();
        assert!(
            rivals(it.after(it.answer())) < rivals(it.0.puzzle.board),
            "and cuts some of Rival's"
        );
        Vec::new()
    },
];

#[test]
fn every_number_in_a_lesson_is_true_of_its_board() {
    let lessons = parse().unwrap();
    let steps: Vec<&Step> = lessons.iter().flat_map(|lesson| &lesson.steps).collect();
    assert_eq!(steps.len(), NUMBERS.len());
    for (step, numbers) in steps.into_iter().zip(NUMBERS) {
        let text = format!("{} {}", step.ask, step.praise);
        assert_eq!(numbers_in(&text), numbers(&Counts(step)), "{text}");
    }
}

#[test]
fn the_answer_to_a_lesson_on_bridges_marks_both_halves_of_each() {
    for step in &parse().unwrap()[4].steps[..2] {
        let route = step.judge(step.answers[0]).unwrap().explanation.route.unwrap();
        let ways = Counts(step).after(step.answers[0].into()).routes(YOU);
        assert!(ways.len() == 4 && ways.concat().into_iter().all(|spot| route.uses(spot)));
    }
}
