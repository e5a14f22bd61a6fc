import { Fragment, type ReactNode } from 'react';
import type { Choices } from '../../envelopes/types';
import { reordered } from '../draft';
import { useText } from '../messages';
import { OrderButtons } from '../order-buttons';
import type { CardProps } from './signer-card';
import { type Entries, type Entry, turnOf } from './turns';

interface CardListProps<Edited extends Entry> extends Entries<Edited> {
  choices: Choices;
  /** Where the request has an entry, as `signers[1]`. */
  paramOf: (entry: Edited) => string;
  errorIn: (param: string) => string | null;
  setList: (change: (list: Edited[]) => Edited[]) => void;
  changed: (entry: Edited, changes: Partial<Edited>) => Edited;
  children: (card: CardProps<Edited>) => ReactNode;
}

export function CardList<Edited extends Entry>(props: CardListProps<Edited>): ReactNode {
  const { list, signingOrder, choices, paramOf, errorIn, setList, changed, children } = props;
  const t = useText();
  return list.map((entry, index) => (
    <Fragment key={entry.key}>
      {children({
        entry,
        index,
        choices,
        turn: signingOrder === 'sequential' && list.length > 1 ? turnOf(props, index) : null,
        errorIn: (param) => errorIn([paramOf(entry), param].filter(Boolean).join('.')),
        onChange: (changes) => setList((all) => all.map((one, at) => (at === index ? changed(one, changes) : one))),
        buttons: (
          <OrderButtons
            index={index}
            count={list.length}
            name={entry.name || t('signers.signer', { number: index + 1 })}
            onMove={(to) => setList((all) => reordered(all, index, to))}
            onRemove={() => setList((all) => all.filter((_, at) => at !== index))}
          />
        ),
      })}
    </Fragment>
  ));
}
