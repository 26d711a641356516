import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../core/core";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Switch } from "../ui/Switch";
import type { Session } from "./session";
import { type Invitation, invitationTo } from "./share";

const HOW_TO_OPEN =
  'To play this level, paste it into "Open a link" on the title screen of Loopwright:';

const obstacles = {
  offline: "This page is not online, so others",
  framed: "That site shows the game in a frame, where a link cannot reach it, so others",
};

export function Link({
  level,
  solution,
  page,
}: {
  level: string;
  solution: string;
  page?: string;
}): JSX.Element {
  const [outcome, setOutcome] = useState("");
  let invitation: Invitation;
  try {
    invitation = invitationTo(level, solution, page);
  } catch (error) {
    return <p role="alert">No link can be made: {messageOf(error)}</p>;
  }
  const { link, obstacle } = invitation;
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(obstacle ? `${HOW_TO_OPEN}\n${link}` : link);
      setOutcome("Copied.");
    } catch {
      setOutcome("The browser would not copy it. Select the link and copy it yourself.");
    }
  };
  return (
    <>
      <input
        class="text-field"
        aria-label="Link"
        readOnly
        value={link}
        onFocus={(event) => event.currentTarget.select()}
      />
      <Button tone="primary" icon="link" onClick={copy}>
        Copy link
      </Button>
      <p class="muted">
        The whole level is inside the link.
        {obstacle &&
          ` ${obstacles[obstacle]} paste it into "Open a link" on the title screen. A line that says so is copied with it.`}
        {page &&
          !obstacle &&
          " The address must be the game's own, and not that of a page that embeds it."}
      </p>
      <p class="news" role="status">
        {outcome}
      </p>
    </>
  );
}

export function ShareDialog({
  session,
  onClose,
}: {
  session: Session;
  onClose: () => void;
}): JSX.Element {
  const won = session.view.outcome === "win";
  const [solved, setSolved] = useState(won);
  const solution = solved ? session.spelled : "";
  return (
    <Dialog title="Share this level" onClose={onClose}>
      {won && (
        <Switch label="Include my solution" on={solved} onToggle={() => setSolved(!solved)} />
      )}
      <Link key={solution} level={session.text} solution={solution} />
    </Dialog>
  );
}
