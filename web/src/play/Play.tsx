import "./play.css";
import "./dock.css";
import "./victory.css";
import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Board } from "../board/Board";
import { SheetNumber } from "../board/Sprite";
import { nameOf } from "../board/theme";
import { call, messageOf } from "../core/core";
import { Button } from "../ui/Button";
import { Problem } from "../ui/Problem";
import { store } from "../ui/storage";
import { useWatched } from "../ui/watched";
import type { Explained } from "./calls";
import { Gauges } from "./Gauges";
import { Guide } from "./Guide";
import { useGestures } from "./gestures";
import { drawFacing, guidesOf } from "./guides";
import { handleKey } from "./keys";
import { LoopDock } from "./LoopDock";
import { LoopSession } from "./loop-session";
import { type Heading, PlayBar } from "./PlayBar";
import { Remark } from "./Remark";
import { ShareDialog } from "./ShareDialog";
import type { Session, Witness } from "./session";
import { SlotSession } from "./slot-session";
import { type Onward, Victory } from "./Victory";
import { WalkDock } from "./WalkDock";
import { WalkSession } from "./walk-session";

export interface PlayProps extends Witness, Heading {
  /** .level text. */
  level: string;
  /** Played at once, for watching. */
  commands?: string;
  /** A loop or a walk to go on working on, now and whenever it changes from outside. */
  draft?: string | null;
  /** A saved solution, offered for watching. */
  best?: string | null;
  /** A saved solution that won before the level changed. */
  outdated?: string | null;
  sessionRef?: RefObject<Session | null>;
  /** What to introduce, if not all that it has. */
  novelties?: readonly Explained[];
  /** The way on after a win. */
  onward?: Onward;
}

/** A map with a longer side than this scrolls instead of shrinking further. */
const LARGEST_WHOLE_MAP = 24;

function open({ level, commands, draft }: PlayProps, witness: Witness): Session {
  const opened = call("game_open", level);
  const Looping = opened.level.slots.length ? SlotSession : LoopSession;
  const session = new (opened.level.mode === "walk" ? WalkSession : Looping)(
    level,
    opened,
    witness,
  );
  if (commands) session.watch(commands);
  else if (draft) session.takeUp(draft);
  return session;
}

function describeBoard({ opened, view }: Session): string {
  const actors = view.actors.map((look) => look && `${nameOf(look)} at ${look.cell.join(", ")}`);
  const { width, height } = opened.ground;
  return `A map of ${width} by ${height}: ${actors.filter(Boolean).slice(-20).join("; ")}`;
}

/** Keeps the keyboard on the game after a click, so that Space runs instead of clicking again. */
function keepFocus(event: MouseEvent): void {
  if ((event.target as Element).closest("button:not(.play dialog *)")) event.preventDefault();
}

function Playing({ session, ...props }: PlayProps & { session: Session }): JSX.Element {
  useWatched(session);
  useWatched(store);
  const [dialog, setDialog] = useState<"guide" | "share" | null>(null);
  const onPointer = useGestures(session);
  useLayoutEffect(() => {
    const more = { escape: () => props.onExit?.(), "?": () => setDialog("guide") };
    const onKey = (event: KeyboardEvent) => handleKey(event, session, more);
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  useLayoutEffect(() => {
    if (props.sessionRef) props.sessionRef.current = session;
    if (props.draft) session.takeUp(props.draft);
  }, [props.draft]);
  useLayoutEffect(() => {
    if (!session.opened.clock || dialog || !(session instanceof WalkSession)) return;
    const timer = setInterval(() => document.hidden || session.passTime(), session.opened.clock);
    return () => clearInterval(timer);
  }, [dialog]);
  const { view, failure } = session;
  if (failure) return <Broken message={failure} onExit={props.onExit} />;
  const { ground, turns } = session.opened;
  const won = view.outcome === "win";
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only stops clicks from taking focus
    <div class="play" data-outcome={view.outcome} onMouseDown={keepFocus}>
      <PlayBar
        session={session}
        place={props.place}
        untitled={props.untitled}
        onExit={props.onExit}
        onGuide={() => setDialog("guide")}
        onShare={() => setDialog("share")}
      >
        {props.children}
      </PlayBar>
      <Gauges session={session} />
      <div class="play-board">
        <Board
          label={describeBoard(session)}
          scene={session.scene}
          motion={session.motion}
          overlays={guidesOf(session)}
          onHero={(brush, pose) => turns && drawFacing(brush, pose)}
          smallest={Math.max(ground.width, ground.height) > LARGEST_WHOLE_MAP ? 30 : 16}
          largest={112}
          dragPans={!session.takesSwipes}
          onPointer={onPointer}
        />
      </div>
      <Remark
        session={session}
        best={props.best}
        outdated={props.outdated}
        novelties={props.novelties}
      />
      <div class="dock-place">
        <div class="dock" inert={won}>
          {session instanceof LoopSession && <LoopDock session={session} />}
          {session instanceof WalkSession && <WalkDock session={session} />}
        </div>
        {won && (
          <Victory session={session} onward={props.onward} onShare={() => setDialog("share")} />
        )}
      </div>
      {dialog === "guide" && <Guide session={session} onClose={() => setDialog(null)} />}
      {dialog === "share" && <ShareDialog session={session} onClose={() => setDialog(null)} />}
    </div>
  );
}

function Broken({ message, onExit }: { message: string; onExit?: () => void }): JSX.Element {
  return (
    <Problem title="This level cannot be played" message={message}>
      {onExit && <Button onClick={onExit}>Back</Button>}
    </Problem>
  );
}

/** One level, in either mode. It fills its parent and takes the keyboard. */
export function Play(props: PlayProps): JSX.Element {
  const witness = useRef<Witness>({}).current;
  const { onTry, onHint, onLeave, onDraft, onWin } = props;
  Object.assign(witness, { onTry, onHint, onLeave, onDraft, onWin });
  const session = useMemo(() => {
    try {
      return open(props, witness);
    } catch (error) {
      return messageOf(error);
    }
  }, [props.level, props.commands]);
  useLayoutEffect(() => {
    if (typeof session === "string") return;
    const leave = () => session.leave();
    addEventListener("pagehide", leave);
    return () => {
      removeEventListener("pagehide", leave);
      session.close();
    };
  }, [session]);
  if (typeof session === "string") return <Broken message={session} onExit={props.onExit} />;
  return (
    <SheetNumber.Provider value={session.opened.ground.sheet}>
      <Playing key={session} {...props} session={session} />
    </SheetNumber.Provider>
  );
}
