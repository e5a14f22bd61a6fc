import type { ReactNode } from 'react';
import type { Writer } from './editing';
import { FileList, type FileRefusal, type Rearrangement } from './file-list';
import { Column, Frame } from './frame';
import type { Kind, ListedFile, Subject } from './kind';
import { type Uploads, useUploads } from './uploads';

interface FilesStepProps<Read extends Subject> {
  kind: Kind<Read>;
  subject: Read;
  heading: string;
  intro: string;
  /** Each file's refusal, by id. */
  refused?: Record<string, FileRefusal>;
  actions?: (file: ListedFile, write: Writer<Read>['write']) => ReactNode;
  /** What goes below the list. With the step's `write`, the frame shows its refusals. */
  children?: (write: Writer<Read>['write'], uploads: Uploads) => ReactNode;
}

export function FilesStep<Read extends Subject>(props: FilesStepProps<Read>): ReactNode {
  const { kind, subject, heading, intro, refused, actions, children } = props;
  const writer = kind.useWriter();
  const uploads = useUploads(kind, subject);
  const uploading = uploads.list.some(({ error }) => !error);

  function arrange(change: Rearrangement): void {
    const save = (): Promise<Read> => {
      const newest = kind.latest(subject);
      return kind.arrangeFiles(newest, change(newest.files));
    };
    // The frame shows the refusal.
    writer.write(save).catch(() => {});
  }

  return (
    <Frame step="files" saving={{ ...writer, busy: writer.busy || uploading }}>
      <Column step="files" heading={heading} intro={intro}>
        <FileList
          files={subject.files}
          uploads={uploads}
          refused={refused}
          onArrange={arrange}
          actions={(file) => actions?.(file, writer.write)}
        />
        {children?.(writer.write, uploads)}
      </Column>
    </Frame>
  );
}
