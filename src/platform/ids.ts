import { v7 } from 'uuid';
import { visible } from '../domain/input/visible.js';

/** A UUIDv7, so that sorting by id sorts by age. */
export function newId(): string {
  return v7();
}

/** An id that sorts after `previous`, even if the clock was put back since that one was made. */
export function newIdAfter(previous: string): string {
  const id = newId();
  return id > previous ? id : v7({ msecs: Number.parseInt(previous.replace('-', '').slice(0, 12), 16) + 1 });
}

/** The stored form of an id from outside. A malformed one becomes an id that no row has. */
export function readId(text: string): string {
  const id = visible(text);
  return /^[0-9a-f-]{36}$/i.test(id) ? id.toLowerCase() : '';
}
