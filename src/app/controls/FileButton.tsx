import { type ComponentProps, type ReactElement, useRef } from "react";

type Props = Omit<ComponentProps<"button">, "onClick"> & { multiple?: boolean; onPick(files: File[]): void };

export function FileButton({ multiple, onPick, ...button }: Props): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" {...button} onClick={() => picker.current?.click()} />
      <input
        ref={picker}
        type="file"
        multiple={multiple}
        hidden
        onChange={({ target }) => {
          if (target.files?.length) onPick([...target.files]);
          // So that the same file can be picked again once it is mended.
          target.value = "";
        }}
      />
    </>
  );
}
