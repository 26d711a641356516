import type { ComponentChildren, JSX } from "preact";

interface TabsProps<Tab> {
  tabs: readonly Tab[];
  current: Tab;
  onChange: (tab: Tab) => void;
  /** The current tab's panel. */
  children: ComponentChildren;
}

const idOf = (tab: string): string => `tab-${tab.replaceAll(" ", "-")}`;

const steps: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** A button that edits the level may vanish with the old answer, and take the focus with it. */
function keepFocus({ currentTarget: panel }: JSX.TargetedEvent<HTMLElement>): void {
  setTimeout(
    () => document.activeElement === document.body && panel.focus({ preventScroll: true }),
  );
}

export function Tabs<Tab extends string>(props: TabsProps<Tab>): JSX.Element {
  const { tabs, current, onChange, children } = props;
  const onKeyDown = (event: KeyboardEvent) => {
    const step = steps[event.key];
    const next = step && tabs.at((tabs.indexOf(current) + step) % tabs.length);
    if (!next) return;
    onChange(next);
    document.getElementById(idOf(next))?.focus();
  };
  return (
    <>
      <div class="tabs" role="tablist" onKeyDown={onKeyDown}>
        {tabs.map((tab) => (
          <button
            key={tab}
            id={idOf(tab)}
            type="button"
            role="tab"
            aria-selected={tab === current}
            tabIndex={tab === current ? 0 : -1}
            onClick={() => onChange(tab)}
          >
            {tab}
          </button>
        ))}
      </div>
      <div
        key={current}
        class="tab-panel"
        role="tabpanel"
        tabIndex={-1}
        onClickCapture={keepFocus}
        aria-labelledby={idOf(current)}
      >
        {children}
      </div>
    </>
  );
}
