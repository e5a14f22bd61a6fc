import type { Answer } from '../kit/api';

export type WaitingList = NonNullable<Answer<'GET /waiting'>['list']>;
export type Waiting = WaitingList['items'][number];
type Refused = Waiting & Pick<Answer<'POST /waiting/sign'>['refused'][number], 'code'>;

export interface BatchOutcome {
  signed: number;
  refused: Refused[];
}
