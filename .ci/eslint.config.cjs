// ESLint's recommended rules, for the page's script. .ci/run installs what this needs.

const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: globals.browser } },
];
