// The first click of a double click may put another control under the pointer, or give the same one another meaning.
// So no control takes the second, unless it is `repeatable`, as zoom is, and took the first one too.

const CONTROL = 'a, button, input, label, select, summary, textarea, [role^=menuitem], [role=button], [role=tab]';
/** A field means the same the second time: a word is selected, a number steps, a tick is undone. */
const TAKES_REPEATS = '[data-repeatable], input, select, textarea';
const DOUBLE_TAP = { ms: 400, pixels: 32 };

function controlAt({ target }: Event): Element | null {
  const control = target instanceof Element ? target.closest(CONTROL) : null;
  return control instanceof HTMLLabelElement ? control.control : control;
}

function followsClosely(press: PointerEvent, lifted: PointerEvent): boolean {
  const distance = Math.hypot(press.clientX - lifted.clientX, press.clientY - lifted.clientY);
  const soon = press.timeStamp - lifted.timeStamp < DOUBLE_TAP.ms;
  return press.pointerType === lifted.pointerType && soon && distance < DOUBLE_TAP.pixels;
}

function drop(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Makes a double click, a double tap or a held Enter act once. Call it once, as the page starts. */
export function takeSinglePresses(): void {
  let lifted: PointerEvent | undefined;
  let tappedAgain = false;
  let first: Element | null = null;

  function judge(event: MouseEvent): void {
    // Neither the keyboard nor a script counts its clicks.
    if (event.detail === 0) return;
    const control = controlAt(event);
    if (event.detail === 1 && !tappedAgain) first = control;
    else if (control !== first || (control && !control.matches(TAKES_REPEATS))) drop(event);
  }

  function judgePointer(event: PointerEvent): void {
    const again = lifted !== undefined && followsClosely(event, lifted);
    // Browsers count a mouse's clicks by the user's own setting, but not every browser counts taps.
    tappedAgain = again && event.pointerType !== 'mouse';
    // A pad inks as soon as it is touched, with no click.
    if (again && lifted && controlAt(lifted) && event.target instanceof HTMLCanvasElement) drop(event);
  }

  function judgeKey(event: KeyboardEvent): void {
    if (event.repeat && event.key === 'Enter' && !controlAt(event)?.matches('[data-repeatable], textarea')) drop(event);
  }

  addEventListener('pointerdown', judgePointer, true);
  addEventListener('pointerup', (event) => (lifted = event), true);
  // The press itself would move the focus, select text or change a tab.
  addEventListener('mousedown', judge, true);
  addEventListener('click', judge, true);
  addEventListener('keydown', judgeKey, true);
}
