import "./styles/tokens.css";
import "./styles/base.css";
import { edition } from "@edition";
import { render } from "preact";
import { App } from "./App";
import { loadSheet } from "./board/sheet";
import { theme, wearColours } from "./board/theme";
import { CoreError, call, loadCore, messageOf } from "./core/core";
import { Pack } from "./game/pack";
import { playMusic } from "./play/music";
import { Problem } from "./ui/Problem";
import { guardPresses } from "./ui/presses";

const root = document.getElementById("app") ?? document.body;

async function start(): Promise<void> {
  const font = document.fonts.load("1em Fredoka").catch(() => {}); // Another font will do.
  const sheet = loadCore().then(() => {
    call("wear", theme.sprites);
    return loadSheet();
  });
  const [pack] = await Promise.all([edition.loadPack(), sheet, font]);
  render(<App pack={new Pack(pack)} />, root);
}

wearColours();
guardPresses();
playMusic();
start().catch((error) => {
  const cause =
    error instanceof CoreError ? "Its levels are damaged" : "It needs a browser from 2023 or later";
  render(
    <Problem title="The game could not start" message={`${cause}: ${messageOf(error)}`} />,
    root,
  );
});
