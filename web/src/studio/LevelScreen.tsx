import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { SheetNumber } from "../board/Sprite";
import { Button } from "../ui/Button";
import { useWatched } from "../ui/watched";
import { sentence, wordsOf } from "../ui/words";
import { type Actions, actionsOf, buttonOf, useShortcuts } from "./actions";
import { Bar } from "./Bar";
import { Canvas } from "./Canvas";
import { LevelStrip } from "./collections/LevelChecks";
import { SourceEditor } from "./collections/SourceEditor";
import { Desk } from "./desk";
import type { CollectionFile } from "./files/collection-file";
import { InnerLevel } from "./files/inner-level";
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
import { StepsPanel } from "./panels/StepsPanel";
import { TextPanel } from "./panels/TextPanel";
import { TightenPanel } from "./panels/TightenPanel";
import { Verdict } from "./panels/Verdict";
import { WinsPanel } from "./panels/WinsPanel";
import { ReadingNotes } from "./ReadingNotes";
import { SaveState } from "./Saving";
import { ShareLevel } from "./Share";
import { Tabs } from "./Tabs";
import { TestPlay } from "./TestPlay";

const TABS = ["Draw", "Wins", "Tighten", "Steps", "Level", "Rules", "Text"] as const;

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
  const inner = file instanceof InnerLevel ? file : null;
  const untitled = inner ? `Level ${inner.level + 1}` : stemOf(file.name);
  const saving = inner && !inner.unsaved && !inner.stuck ? inner.whole : file;
  return (
    <Bar
      title={file.title || untitled}
      file={file.name}
      note={<SaveState workspace={workspace} file={saving} />}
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

/** The game that a level belongs to, if any. The level follows its collection while it is shown. */
function useGame(file: LevelFile): CollectionFile | null {
  const inner = file instanceof InnerLevel ? file : null;
  const outline = inner?.whole.outline;
  useWatched(inner?.whole ?? file);
  useEffect(() => void inner?.follow(), [inner, outline]);
  return inner?.whole.isGame ? inner.whole : null;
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
  const narrow = useNarrow();
  const game = useGame(file);
  const findings = useFindings(file, game?.mistake);
  // A game's level has no text of its own: it is rows in the game's.
  const lacks = { Draw: !narrow, Steps: !file.kinds.rules, Rules: !game, Text: !!game };
  const tabs = TABS.filter((name) => !(lacks as Partial<Record<Tab, boolean>>)[name]);
  const [line, setLine] = useState<number | null>(null);
  const [chosen, setChosen] = useState<Tab | null>(file.view.mistake ? "Text" : null);
  const tab = tabs.find((name) => name === chosen) ?? tabs[0] ?? "Wins";
  const [overlay, setOverlay] = useState<Overlay>(null);

  const close = () => setOverlay(null);
  const show = (next: Tab, atLine: number | null = null) => {
    desk.light(null);
    setLine(atLine);
    setChosen(next === "Text" && game ? "Rules" : next);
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
    <SheetNumber.Provider value={file.view.scene.ground.sheet}>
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
          <ReadingNotes notes={file.notes} />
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
            {tab === "Wins" && <WinsPanel desk={desk} findings={findings} watch={watch} />}
            {tab === "Tighten" && (
              <TightenPanel
                desk={desk}
                findings={findings}
                complete={() => setOverlay("complete")}
              />
            )}
            {tab === "Steps" && (
              <StepsPanel desk={desk} findings={findings} showLine={(at) => show("Text", at)} />
            )}
            {tab === "Rules" && game && (
              <div class="text-panel" onFocusIn={() => file.save()}>
                <SourceEditor file={game} line={line} />
                <LevelStrip file={game} />
              </div>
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
        <ShareLevel
          workspace={workspace}
          file={file}
          way={findings.quick.value?.ways[0]}
          onClose={close}
        />
      )}
      {typeof overlay === "object" && overlay && (
        <TestPlay text={file.text} commands={overlay.commands} onIntend={intend} onClose={close} />
      )}
    </SheetNumber.Provider>
  );
}
