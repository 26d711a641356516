import type { JSX } from "preact";
import { Icon, type IconName } from "./Icon";

export interface ButtonProps extends Omit<JSX.ButtonHTMLAttributes<HTMLButtonElement>, "icon"> {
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
  children,
  ...rest
}: ButtonProps): JSX.Element {
  const classes = ["button", tone, !children && "square", rest.class].filter(Boolean).join(" ");
  const title = [label, shortcut && `(${shortcut})`].filter(Boolean).join(" ");
  return (
    <button type="button" aria-label={label} title={title || undefined} {...rest} class={classes}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
