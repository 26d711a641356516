/** The answer to "how many routes win?", which is always in view. */
import type { ComponentChildren, JSX } from "preact";
import type { Count, Fault } from "../../core/types";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { capital, counted, sentence } from "../../ui/words";
import type { Glance } from "../calls";
import type { Desk } from "../desk";
import type { LevelFile } from "../files/level-file";
import { type Findings, isTight, routesText } from "../findings";
import { GlyphButton } from "../icons";

interface VerdictProps {
  desk: Desk;
  findings: Findings;
  show: (tab: "Tighten" | "Text") => void;
}

interface Statement {
  tone: "busy" | "tight" | "loose" | "bad";
  badge: ComponentChildren;
  title: string;
  detail: string;
  action?: JSX.Element | false;
}

function aboutFault(fault: Fault, { findings, show }: VerdictProps): Statement {
  const broken = findings.mistake !== undefined;
  return {
    tone: "bad",
    badge: <Icon name="warning" />,
    title: broken
      ? `A mistake in the text${fault.line ? `, line ${fault.line}` : ""}`
      : "Not playable yet",
    detail: sentence(fault.message),
    action: !!fault.line && <Button onClick={() => show("Text")}>Show</Button>,
  };
}

function detailOf({ wins, shortest, found, strays, routes }: Glance, file: LevelFile): string {
  const intent = () => {
    if (strays === found) return "none of them intended";
    return strays ? `${strays}${routes === null ? " or more" : ""} unintended` : "as intended";
  };
  const figures = file.walks
    ? [`shortest walk ${counted(shortest, "step")}`]
    : [counted(wins, "winning loop"), `shortest ${shortest}`];
  return capital([...(file.values("solution").length ? [intent()] : []), ...figures].join(" · "));
}

function aboutWins(glance: Glance, { desk, show }: VerdictProps): Statement {
  const mend = (label: string) => (
    <GlyphButton glyph="wand" label={`${label} this level`} onClick={() => show("Tighten")}>
      <span class="wide-only">{label}</span>
    </GlyphButton>
  );
  if (!glance.found) {
    const tried = desk.file.walks ? "walk" : "loop";
    const detail = sentence(glance.reason || `proved: no ${tried} wins within the level’s limits`);
    return { tone: "bad", badge: 0, title: "Cannot be won", detail, action: mend("Mend") };
  }
  const { routes } = glance;
  const tight = isTight(glance);
  return {
    tone: tight ? "tight" : "loose",
    badge: routes ?? "1k+",
    title: capital(routesText(routes, glance.by_story, "winning ")),
    detail: detailOf(glance, desk.file),
    action: !tight && mend("Tighten"),
  };
}

/** What the lengths that are finished show, of a count that is not. */
function aboutShortLoops(byLength: Count[] = []): [known?: string, next?: string] {
  if (!byLength.length) return [];
  const wins = byLength.reduce<bigint>((sum, count) => sum + BigInt(count), 0n);
  const shortest = byLength.findIndex((count) => count > 0) + 1;
  return [
    wins ? `can be won with a loop of ${shortest}` : undefined,
    `${counted(wins, "winning loop")} up to length ${byLength.length}`,
  ];
}

function statementOf(props: VerdictProps): Statement {
  const { quick, persist } = props.findings;
  const gaveUp = quick.stopped && quick.fault?.message;
  // A walk's search tells what it knows and what it does next: "can be won in 9 steps, looking…".
  const [known, next] = props.desk.file.walks
    ? (quick.stage?.split(", ") ?? [])
    : aboutShortLoops(quick.byLength);
  if (quick.fault?.code === "unsupported" && gaveUp) {
    const detail = sentence(`${quick.fault.line ? `line ${quick.fault.line}: ` : ""}${gaveUp}`);
    return { tone: "loose", badge: "?", title: "No verdict, but it can be played", detail };
  }
  if (gaveUp) {
    const action = quick.fault?.code !== "too_large" && (
      <Button onClick={persist}>Keep looking</Button>
    );
    const title = capital(known || "not known");
    const detail = sentence(quick.byLength ? `${next}; ${gaveUp}` : gaveUp);
    return { tone: "loose", badge: "?", title, detail, action };
  }
  if (quick.fault) return aboutFault(quick.fault, props);
  if (quick.value) return aboutWins(quick.value, props);
  const share = quick.progress ? `${Math.floor(100 * quick.progress)}%` : "";
  return {
    tone: "busy",
    badge: <span class="spinner" />,
    title: capital(known || "solving…"),
    detail: next ? `${capital(next)}… ${quick.byLength ? share : ""}` : share,
  };
}

export function Verdict(props: VerdictProps): JSX.Element {
  const { tone, badge, title, detail, action } = statementOf(props);
  return (
    <div class={`verdict ${tone}`}>
      <span class="verdict-badge" aria-hidden="true">
        {badge}
      </span>
      <div class="verdict-words" role="status" aria-busy={tone === "busy"}>
        <strong>{title}</strong>
        <span title={detail}>{detail}</span>
      </div>
      {action}
    </div>
  );
}
