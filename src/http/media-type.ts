import { MIMEType } from 'node:util';

/** Null for a `Content-Type` that is missing or malformed. */
export function mediaTypeOf({ 'content-type': header }: { 'content-type'?: string }): MIMEType | null {
  try {
    return header ? new MIMEType(header) : null;
  } catch {
    return null;
  }
}
