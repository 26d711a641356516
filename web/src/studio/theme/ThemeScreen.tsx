import "./theme.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../core/core";
import { Button } from "../../ui/Button";
import { Bar } from "../Bar";
import { Chip } from "../fields";
import { stemOf } from "../files/names";
import { levelsOf, type PackFile } from "../files/pack-file";
import type { Workspace } from "../files/workspace";
import { trail } from "../navigation";
import { SaveState } from "../Saving";
import { Tabs } from "../Tabs";
import { Refusal } from "../task";
import { assetsOf, faultText, type Survey, stampOf, surveyOf } from "./assets";
import { ThemeEditor } from "./editing";
import { Preview, previewOf, type Shown } from "./Preview";
import { ColoursPanel, NamesPanel, SoundsPanel, StoryPanel } from "./panels";
import { SpritesPanel } from "./SpritesPanel";

const TABS = ["Sprites", "Names", "Colours", "Sounds", "Story"] as const;
const SETTLE_MS = 150;

interface Props {
  workspace: Workspace;
  pack: PackFile;
}

interface Findings {
  survey?: Survey;
  page?: string;
  refusal?: string | undefined;
}

/** What was found for the last version of the pack stays until there is something newer. */
function useFindings({ workspace, pack }: Props, shown: Shown): Findings {
  const [findings, setFindings] = useState<Findings>({});
  useEffect(() => {
    let wanted = true;
    const learn = (more: Findings) => wanted && setFindings((old) => ({ ...old, ...more }));
    const find = async () => {
      const assets = await assetsOf(workspace, pack);
      learn({ survey: await surveyOf(workspace, pack, assets) });
      learn({ page: await previewOf(workspace, pack, assets, shown), refusal: undefined });
    };
    const timer = setTimeout(
      () => find().catch((error) => learn({ refusal: `there is no preview: ${messageOf(error)}` })),
      SETTLE_MS,
    );
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [stampOf(workspace, pack), shown.level, shown.passage]);
  return findings;
}

export function isReadable(pack: PackFile): boolean {
  try {
    return !!pack.outline;
  } catch {
    return false;
  }
}

/** For a pack that is readable. */
export function ThemeScreen({ workspace, pack }: Props): JSX.Element {
  const [tab, setTab] = useState<(typeof TABS)[number]>("Sprites");
  const [shown, setShown] = useState<Shown>({ level: 0 });
  const [phone, setPhone] = useState(false);
  const { survey, page, refusal } = useFindings({ workspace, pack }, shown);
  const editor = survey && new ThemeEditor(workspace, pack, survey);
  const { outline } = pack;
  trail.pack = pack.name;
  return (
    <>
      <Bar
        title={`Theme of ${outline.title || stemOf(pack.name)}`}
        note={<SaveState workspace={workspace} file={pack} />}
      >
        <Button
          icon="undo"
          tone="quiet"
          label="Undo"
          repeats
          disabled={!pack.canUndo}
          onClick={() => pack.undo()}
        />
      </Bar>
      <main class="theme-screen">
        <section class="theme-stage" aria-label="Preview">
          <div class="page-actions">
            <select
              aria-label="What the preview shows"
              value={shown.level ?? ""}
              onChange={({ currentTarget: { value } }) =>
                setShown({ level: value ? Number(value) : null })
              }
            >
              <option value="">The whole game</option>
              {levelsOf(outline).map(({ file }, index) => (
                <option key={file} value={index}>
                  {file}
                </option>
              ))}
            </select>
            <Chip class="pill wide-only" on={phone} onClick={() => setPhone(!phone)}>
              Phone
            </Chip>
          </div>
          <Refusal reason={refusal} />
          {!!survey?.faults.length && (
            <ul class="theme-faults bad" aria-label="Faults">
              {survey.faults.map((fault) => (
                <li key={fault.line}>{faultText(pack, fault)}</li>
              ))}
            </ul>
          )}
          <Preview page={page} phone={phone} />
        </section>
        <section class="theme-panels" aria-label="Theme">
          <Tabs tabs={TABS} current={tab} onChange={setTab}>
            {editor && tab === "Sprites" && <SpritesPanel editor={editor} />}
            {editor && tab === "Names" && <NamesPanel editor={editor} />}
            {editor && tab === "Colours" && <ColoursPanel editor={editor} />}
            {editor && tab === "Sounds" && <SoundsPanel editor={editor} />}
            {editor && tab === "Story" && (
              <StoryPanel
                editor={editor}
                onTurn={(level, passage) => setShown({ level, passage })}
              />
            )}
          </Tabs>
        </section>
      </main>
    </>
  );
}
