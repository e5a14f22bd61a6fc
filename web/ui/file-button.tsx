import { type ComponentProps, type ReactNode, useRef } from 'react';
import { Button } from './button';

interface FileButtonProps extends Omit<ComponentProps<typeof Button>, 'onClick'> {
  accept: string;
  /** Opens a phone's camera instead of its file picker. */
  capture?: 'environment' | 'user';
  multiple?: boolean;
  onFile: (first: File, all: File[]) => void;
}

export function FileButton({ accept, capture, multiple, onFile, ...button }: FileButtonProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        capture={capture}
        multiple={multiple}
        onChange={({ target }) => {
          const files = [...(target.files ?? [])];
          // Otherwise choosing the same file again, to retry, would raise no event.
          target.value = '';
          if (files[0]) onFile(files[0], files);
        }}
      />
    </>
  );
}
