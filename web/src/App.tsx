import type { JSX } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { messageOf } from "./core/core";
import { Button } from "./ui/Button";
import { Problem } from "./ui/Problem";
import { useRoute } from "./ui/route";

export function App(): JSX.Element {
  const [screen] = useRoute();
  const [error] = useErrorBoundary();
  if (error) {
    return (
      <Problem title="Something went wrong" message={messageOf(error)}>
        <Button onClick={() => location.reload()}>Reload</Button>
      </Problem>
    );
  }
  return <Problem title="There is no such page" message={`Nothing is called “${screen}”.`} />;
}
