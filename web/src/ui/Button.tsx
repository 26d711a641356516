import type { JSX } from "preact";
import { Icon, type IconName } from "./Icon";
import { useOneAtATime } from "./presses";

export interface ButtonProps
  extends Omit<JSX.ButtonHTMLAttributes<HTMLButtonElement>, "icon" | "onClick"> {
  /** It is not called again while a promise that it returned is pending. */
  onClick?: (event: MouseEvent) => unknown;
  /** Quick presses each count, as on Undo. Otherwise a double click is one press. */
  repeats?: boolean;
  icon?: IconName;
  /** The name of a button that shows only an icon. */
  label?: string;
  /** Its key, for the tooltip. */
  shortcut?: string;
  tone?: "primary" | "quiet";
}

export function Button({
  icon,
  label,
  shortcut,
  tone,
  repeats,
  onClick,
  children,
  ...rest
}: ButtonProps): JSX.Element {
  const classes = ["button", tone, !children && "square", rest.class].filter(Boolean).join(" ");
  const title = [label, shortcut && `(${shortcut})`].filter(Boolean).join(" ");
  const press = useOneAtATime(onClick);
  return (
    <button
      type="button"
      aria-label={label}
      title={title || undefined}
      data-repeats={repeats || undefined}
      onClick={press}
      {...rest}
      class={classes}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
