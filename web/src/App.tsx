import { edition } from "@edition";
import type { JSX } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { messageOf } from "./core/core";
import { Game } from "./game/Game";
import type { Pack } from "./game/pack";
import { Button } from "./ui/Button";
import { Problem } from "./ui/Problem";
import { go, useRoute } from "./ui/route";

export function App({ pack }: { pack: Pack }): JSX.Element {
  const route = useRoute();
  const [error] = useErrorBoundary();
  if (error) {
    return (
      <Problem title="Something went wrong" message={messageOf(error)}>
        <Button onClick={() => location.reload()}>Reload</Button>
        <Button
          onClick={() => {
            go();
            location.reload();
          }}
        >
          Go to the game
        </Button>
      </Problem>
    );
  }
  return route[0] === "studio" && edition.Studio ? (
    <edition.Studio />
  ) : (
    <Game pack={pack} route={route} />
  );
}
