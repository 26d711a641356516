import { store } from "./storage";

const prefersCalm = matchMedia("(prefers-reduced-motion: reduce)");

const defaults = {
  sound: () => true,
  music: () => true,
  calm: () => prefersCalm.matches,
  ghost: () => true,
  unlocked: () => false,
};

export type Setting = keyof typeof defaults;

export function setting(name: Setting): boolean {
  const stored = store.get(`setting/${name}`);
  return stored ? stored === "on" : defaults[name]();
}

export function toggle(name: Setting): void {
  store.set(`setting/${name}`, setting(name) ? "off" : "on");
}

function applyCalm(): void {
  document.documentElement.dataset.calm = String(setting("calm"));
}

store.watchers.add(applyCalm);
prefersCalm.addEventListener("change", applyCalm);
applyCalm();
