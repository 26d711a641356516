import { edition } from "@edition";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { theme } from "../board/theme";
import { call, messageOf } from "../core/core";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { useFirstFocus } from "../ui/focus";
import { go } from "../ui/route";
import type { Pack } from "./pack";
import { Emblem, Motes, Poster, TitlePicture } from "./Scenery";
import { SettingsButton } from "./Settings";
import { Tally } from "./Tally";

/** The studio's preview is a frame too, but has no address that a link could lead to. */
const isFramed = window.parent !== window && location.protocol !== "about:";

function OpenLink({ onClose }: { onClose: () => void }): JSX.Element {
  const [fault, setFault] = useState("");
  const open = (fields: FormData) => {
    try {
      const { level, solution } = call("share_read", String(fields.get("link")));
      go("level", call("share_write", level, solution));
    } catch (error) {
      setFault(messageOf(error));
    }
  };
  return (
    <Dialog title="Open a shared level" onClose={onClose}>
      <Form class="button-row" onSubmit={open}>
        <input
          class="text-field"
          name="link"
          aria-label="Link"
          placeholder="Paste the link"
          autoFocus
        />
        <Button type="submit" tone="primary">
          Open
        </Button>
      </Form>
      <p class="news" role="alert">
        {fault}
      </p>
    </Dialog>
  );
}

export function Title({ pack }: { pack: Pack }): JSX.Element {
  const [opening, setOpening] = useState(false);
  const standing = pack.standing();
  const { title, author, intro } = pack.about;
  const poster = pack.posterOf(pack.levels[0]);
  const begun = standing.levels.some(({ shortest }) => shortest);
  const start = () => {
    if (standing.next === null) go("ending");
    else if (begun) go("play", standing.next + 1);
    else intro ? go("story") : go("chapter", 1);
  };
  return (
    <main class="scene title" ref={useFirstFocus()}>
      <Motes />
      {theme.picture ? (
        <TitlePicture address={theme.picture} />
      ) : poster ? (
        <Poster level={poster} />
      ) : (
        <Emblem />
      )}
      <div>
        <p class="kicker">{author ? `by ${author}` : "A Loopwright game"}</p>
        <h1>{title}</h1>
      </div>
      <nav class="menu">
        <Button tone="primary" icon="play" onClick={start}>
          {standing.next === null ? "See the ending" : begun ? "Continue" : "Play"}
        </Button>
        <Button icon="grid" onClick={() => go("levels")}>
          Levels
        </Button>
        {edition.Studio && (
          <Button icon="pencil" onClick={() => go("studio")}>
            Level studio
          </Button>
        )}
        <div class="button-row">
          <SettingsButton journal={pack.journal} worded />
          <Button icon="link" tone="quiet" onClick={() => setOpening(true)}>
            Open a link
          </Button>
        </div>
      </nav>
      {isFramed && (
        <p class="muted framed-note">
          Came by a link to a level? It cannot reach a game inside another page. Paste it into “Open
          a link”.
        </p>
      )}
      {begun && <Tally levels={pack.levels} standing={standing} />}
      {opening && <OpenLink onClose={() => setOpening(false)} />}
    </main>
  );
}
