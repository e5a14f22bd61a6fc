import type { ReactNode } from 'react';
import type { Place } from '../../../../src/domain/fields/fields';
import type { Box } from '../../templates/types';
import type { Moving } from './field-box';
import type { PlaceActs } from './field-settings';
import type { Spot } from './geometry';

export type UnplacedBox = Omit<Box, keyof Place>;

/** What a template adds to the workbench, for the text that is printed on sending. */
export interface Variables {
  palette(boxes: Box[], add: (box: UnplacedBox, dropped?: Spot) => void): ReactNode;
  box(box: Box, moving: Moving<Box>): ReactNode;
  settings(box: Box, acts: PlaceActs & { onChange: (box: Box) => void }): ReactNode;
}
