import "./styles/tokens.css";
import "./styles/base.css";
import { render } from "preact";
import { App } from "./App";
import { loadSheet } from "./board/sheet";
import { loadCore, messageOf } from "./core/core";
import { Problem } from "./ui/Problem";

const root = document.getElementById("app") ?? document.body;

Promise.all([loadCore(), loadSheet()]).then(
  () => render(<App />, root),
  (error) => {
    const message = `It needs a browser from 2023 or later, with WebAssembly. (${messageOf(error)})`;
    render(<Problem title="The game could not start" message={message} />, root);
  },
);
