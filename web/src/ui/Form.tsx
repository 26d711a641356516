import type { ComponentChildren, JSX } from "preact";
import { useOneAtATime } from "./presses";

interface FormProps {
  class?: string;
  /** It is not called again while a promise that it returned is pending. */
  onSubmit: (fields: FormData) => unknown;
  children: ComponentChildren;
}

export function Form({ onSubmit, ...rest }: FormProps): JSX.Element {
  const submit = useOneAtATime(onSubmit);
  return (
    <form
      {...rest}
      onSubmit={(event) => {
        event.preventDefault();
        submit(new FormData(event.currentTarget));
      }}
    />
  );
}
