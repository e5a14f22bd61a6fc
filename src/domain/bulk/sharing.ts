// What only shows when rows are compared: a PDF or an address that is given for different people.
import { fold } from '../input/fold.js';
import type { Fault } from './faults.js';
import { targetKey } from './targets.js';

export interface Person {
  name: string;
  cpf: string | undefined;
  /** Where their mail and messages go. One with no target is a fixed person's, which no cell holds. */
  addresses: { address: string; target?: string }[];
}

export interface ComparedRow {
  number: number;
  people: Person[];
  /** Tells its own PDF's content, so that a copy under another name counts as the same. */
  stamp: string | undefined;
}

const ROWS_NAMED = 3;

/** Whoever has a PDF or an address, and the rows in which they do. */
interface Holder {
  name: string;
  cpf: string | undefined;
  rows: Set<number>;
}

type Holders = Map<string, Map<string, Holder>>;

function hold(holders: Holders, thing: string, { name, cpf }: Omit<Holder, 'rows'>, row: number): void {
  const ofThing = holders.get(thing) ?? new Map<string, Holder>();
  const holder = ofThing.get(`${name}\n${cpf}`) ?? { name, cpf, rows: new Set() };
  holder.rows.add(row);
  holders.set(thing, ofThing.set(`${name}\n${cpf}`, holder));
}

function differ(one: Omit<Holder, 'rows'>, other: Omit<Holder, 'rows'>): boolean {
  return one.name !== other.name || Boolean(one.cpf && other.cpf && one.cpf !== other.cpf);
}

/** The first rows in which someone who is not in this row has the thing, as a fault's detail. */
function othersWith(holders: Holders, thing: string, own: Omit<Holder, 'rows'>, row: number): string {
  const found = new Set<number>();
  for (const holder of holders.get(thing)?.values() ?? []) {
    if (holder.rows.has(row) || !differ(holder, own)) continue;
    for (const number of holder.rows) {
      if (found.add(number).size > ROWS_NAMED) return `${[...found].slice(0, ROWS_NAMED).join(', ')}…`;
    }
  }
  return [...found].join(', ');
}

/** Namesakes at different addresses are different people, so a PDF's holder is all that the row says of its people. */
function partyOf(people: Person[]): Omit<Holder, 'rows'> {
  const each = people.map(({ name, cpf, addresses }) => [name, cpf, ...addresses.map(({ address }) => address)]);
  return { name: JSON.stringify(each), cpf: undefined };
}

function plain({ name, cpf, addresses }: Person): Person {
  return { name: fold(name), cpf, addresses: addresses.map((one) => ({ ...one, address: one.address.toLowerCase() })) };
}

/** By row number. Nothing tells which of two rows is the mistaken one, so both are named. */
export function findSharing(given: ComparedRow[]): Map<number, Fault[]> {
  const rows = given.map((row) => ({ ...row, people: row.people.map(plain) }));
  const [ofFiles, ofAddresses]: [Holders, Holders] = [new Map(), new Map()];
  for (const { number, people, stamp } of rows) {
    if (stamp) hold(ofFiles, stamp, partyOf(people), number);
    for (const person of people) for (const { address } of person.addresses) hold(ofAddresses, address, person, number);
  }

  function ofPerson(person: Person, { number, people }: ComparedRow): Fault[] {
    const companions = people.filter((other) => differ(person, other)).flatMap(({ addresses }) => addresses);
    return person.addresses.flatMap(({ address, target }): Fault[] => {
      if (!target) return [];
      const faults: Fault[] = [];
      const detail = othersWith(ofAddresses, address, person, number);
      if (companions.some((other) => other.address === address)) faults.push({ code: 'address_twice', target });
      if (detail) faults.push({ code: 'address_shared', target, detail });
      return faults;
    });
  }

  return new Map(
    rows.map((row) => {
      const faults = row.people.flatMap((person) => ofPerson(person, row));
      const detail = row.stamp && othersWith(ofFiles, row.stamp, partyOf(row.people), row.number);
      if (detail) faults.push({ code: 'file_shared', target: targetKey('file'), detail });
      return [row.number, faults];
    }),
  );
}
