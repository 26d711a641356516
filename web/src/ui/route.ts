/** The address after "#" names the screen, so that Back works and so does file://. */
import { useEffect, useState } from "preact/hooks";

/** "#play/first" is ["play", "first"]. */
export function useRoute(): string[] {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const update = () => setHash(location.hash);
    addEventListener("hashchange", update);
    update();
    return () => removeEventListener("hashchange", update);
  }, []);
  return hash.slice(1).split("/");
}

export function go(...route: (string | number)[]): void {
  location.hash = route.join("/");
}
