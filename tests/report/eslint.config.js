// Paths are from the root of the repository.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      // Names from a world's files must stay text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
      // The command joins the modules by leaving out each line that starts with `import`.
      "object-curly-newline": ["error", { ImportDeclaration: "never" }],
    },
  },
  { files: ["tests/report/*.js"], languageOptions: { globals: globals.node } },
];
