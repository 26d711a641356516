import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { useWatched } from "../ui/watched";
import { sentence, wordsOf } from "../ui/words";
import { type Actions, actionsOf, buttonOf, useShortcuts } from "./actions";
import { Bar } from "./Bar";
import { Canvas } from "./Canvas";
import { Desk } from "./desk";
import type { LevelFile } from "./files/level-file";
import { stemOf } from "./files/names";
import type { Workspace } from "./files/workspace";
import { useFindings } from "./findings";
import { Help } from "./Help";
import { GlyphButton } from "./icons";
import { Generate } from "./library/Generate";
import { tell } from "./notices";
import { DrawPanel } from "./panels/DrawPanel";
import { LevelPanel } from "./panels/LevelPanel";
import { TextPanel } from "./panels/TextPanel";
import { TightenPanel } from "./panels/TightenPanel";
import { Verdict } from "./panels/Verdict";
import { WaysPanel } from "./panels/WaysPanel";
import { SaveState } from "./Saving";
import { ShareLevel } from "./Share";
import { Tabs } from "./Tabs";
import { TestPlay } from "./TestPlay";

const TABS = ["Draw", "Ways", "Tighten", "Level", "Text"] as const;

type Tab = (typeof TABS)[number];
type Overlay = "help" | "share" | "complete" | { commands: string[] } | null;

/** Where the drawing tools have no room for a column of their own. As in styles/layout.css. */
const narrowScreen = matchMedia("(max-width: 999px)");

function useNarrow(): boolean {
  const [narrow, setNarrow] = useState(narrowScreen.matches);
  useEffect(() => {
    const update = () => setNarrow(narrowScreen.matches);
    narrowScreen.addEventListener("change", update);
    return () => narrowScreen.removeEventListener("change", update);
  }, []);
  return narrow;
}

function LevelBar({
  workspace,
  file,
  actions,
  share,
}: {
  workspace: Workspace;
  file: LevelFile;
  actions: Actions;
  share: () => void;
}): JSX.Element {
  const { undo, redo } = file.view;
  return (
    <Bar
      title={file.title || stemOf(file.name)}
      file={file.name}
      note={<SaveState workspace={workspace} file={file} />}
    >
      <Button icon="undo" tone="quiet" repeats {...buttonOf(actions.undo)} disabled={!undo} />
      <Button icon="redo" tone="quiet" repeats {...buttonOf(actions.redo)} disabled={!redo} />
      <Button icon="help" tone="quiet" class="wide-only" {...buttonOf(actions.help)} />
      <Button icon="link" label="Share" onClick={share}>
        <span class="wide-only">Share</span>
      </Button>
      <Button icon="play" tone="primary" {...buttonOf(actions.play)}>
        <span class="wide-only">Test-play</span>
      </Button>
    </Bar>
  );
}

function Layers({ desk, actions }: { desk: Desk; actions: Actions }): JSX.Element {
  const { routes, heat, unused } = desk.shows;
  return (
    <div class="layers" role="toolbar" aria-label="What the map shows">
      <GlyphButton glyph="route" {...buttonOf(actions.routes)} aria-pressed={routes} />
      <GlyphButton glyph="heat" {...buttonOf(actions.heat)} aria-pressed={heat} />
      <GlyphButton glyph="unused" {...buttonOf(actions.unused)} aria-pressed={unused} />
    </div>
  );
}

export function LevelScreen({
  workspace,
  file,
}: {
  workspace: Workspace;
  file: LevelFile;
}): JSX.Element {
  const desk = useMemo(() => new Desk(file), [file]);
  useWatched(file);
  useWatched(desk);
  const findings = useFindings(file);
  const narrow = useNarrow();
  const tabs = narrow ? TABS : TABS.slice(1);
  const [chosen, setChosen] = useState<Tab | null>(file.view.mistake ? "Text" : null);
  const tab = tabs.find((name) => name === chosen) ?? tabs[0] ?? "Ways";
  const [overlay, setOverlay] = useState<Overlay>(null);

  const close = () => setOverlay(null);
  const show = (next: Tab) => {
    desk.light(null);
    setChosen(next);
  };
  const fault = findings.quick.stopped ? undefined : findings.quick.fault;
  const watch = (commands: string[]) =>
    fault ? tell(sentence(`it cannot be played yet: ${fault.message}`)) : setOverlay({ commands });
  const intend = (solution: string) => {
    const isStated = file.values("solution").some((line) => wordsOf(line).join(" ") === solution);
    if (!isStated) desk.intend(solution, true);
    tell("That is now an intended solution.");
  };
  const actions = actionsOf(desk, { play: () => watch([]), help: () => setOverlay("help") });
  useShortcuts(desk, actions, overlay === null);

  const drawing = <DrawPanel desk={desk} actions={actions} />;
  return (
    <>
      <LevelBar
        workspace={workspace}
        file={file}
        actions={actions}
        share={() => setOverlay("share")}
      />
      <main class="workbench">
        {!narrow && <div class="side left">{drawing}</div>}
        <div class="middle">
          <Verdict desk={desk} findings={findings} show={show} />
          {file.view.oversized ? (
            <p class="empty">
              This map has more cells than the studio draws on (256 × 256). Its text can be edited.
            </p>
          ) : (
            <Canvas desk={desk} findings={findings} />
          )}
          <Layers desk={desk} actions={actions} />
        </div>
        <div class="side right">
          <Tabs tabs={tabs} current={tab} onChange={show}>
            {tab === "Draw" && drawing}
            {tab === "Ways" && <WaysPanel desk={desk} findings={findings} watch={watch} />}
            {tab === "Tighten" && (
              <TightenPanel
                desk={desk}
                findings={findings}
                complete={() => setOverlay("complete")}
              />
            )}
            {tab === "Level" && <LevelPanel desk={desk} />}
            {tab === "Text" && <TextPanel desk={desk} fault={fault} />}
          </Tabs>
        </div>
      </main>
      {overlay === "help" && <Help actions={actions} onClose={close} />}
      {overlay === "complete" && (
        <Generate workspace={workspace} sketch={file.text} onClose={close} />
      )}
      {overlay === "share" && (
        <ShareLevel file={file} way={findings.quick.value?.ways[0]} onClose={close} />
      )}
      {typeof overlay === "object" && overlay && (
        <TestPlay text={file.text} commands={overlay.commands} onIntend={intend} onClose={close} />
      )}
    </>
  );
}
