import type { ReactNode } from 'react';
import { Frame, type FrameProps } from '../../editor/frame';
import type { Template } from '../types';

export { type StepProps, templates } from './kind';

export function TemplateFrame({ template: _, ...frame }: FrameProps & { template: Template }): ReactNode {
  return <Frame {...frame} />;
}
