export interface PicturePage {
  /** In RGB. It goes into the file as it is, so it must carry no metadata. */
  jpeg: Uint8Array;
  /** In pixels. */
  width: number;
  height: number;
  caption: string | null;
}
