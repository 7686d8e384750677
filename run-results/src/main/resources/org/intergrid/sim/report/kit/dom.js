// Makes elements. Names come from users, so text is only ever set as text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Node | null} parent
 * @param {Tag} tag
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(parent, tag, className = '', text = '') {
  const made = document.createElement(tag);
  if (className) {
    made.className = className;
  }
  made.textContent = text;
  return parent ? parent.appendChild(made) : made;
}

/**
 * @param {Node} parent
 * @param {string} text
 * @param {() => void} pressed
 */
export function button(parent, text, pressed, className = '') {
  const made = element(parent, 'button', className, text);
  made.addEventListener('click', pressed);
  return made;
}

/** A drop-down, which hides while it has nothing to choose between. */
export class Menu {
  /**
   * @param {Node} parent
   * @param {string} label
   * @param {string[]} choices
   * @param {() => void} changed
   */
  constructor(parent, label, choices, changed) {
    this.root = element(parent, 'label', '', label);
    this.list = element(this.root, 'select');
    this.list.addEventListener('change', changed);
    /** @type {string[]} */
    this.choices = [];
    this.offer(choices);
  }

  /**
   * Keeps the present choice if it is still on offer, unless another is given.
   * @param {string[]} choices
   */
  offer(choices, chosen = this.choice) {
    if (choices.length !== this.choices.length || choices.some((choice, index) => choice !== this.choices[index])) {
      this.choices = choices;
      this.list.replaceChildren();
      choices.forEach(choice => element(this.list, 'option', '', choice));
    }
    this.list.selectedIndex = Math.max(0, choices.indexOf(chosen));
    this.root.hidden = choices.length < 2;
  }

  get index() {
    return Math.max(0, this.list.selectedIndex);
  }

  get choice() {
    return this.choices[this.index] ?? '';
  }
}

/**
 * What a chart says of the place under the pointer.
 * @typedef {{title: string, lines: Array<string | [colour: string, text: string]>}} Tip
 */

/** @param {Tip} tip */
export function tipElement({title, lines}) {
  const box = element(null, 'div');
  element(box, 'strong', '', title);
  for (const line of lines) {
    const row = element(box, 'div');
    if (Array.isArray(line)) {
      element(row, 'span', '', '● ').style.color = line[0];
    }
    row.append(Array.isArray(line) ? line[1] : line);
  }
  return box;
}
