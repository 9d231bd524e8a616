// Keys and text. Text goes through a field that is not seen, which gives input methods, dead keys,
// pasting and a phone's keyboard: whatever changes in it is passed on as typing.
import {modifiersOf, post, Type} from './events.js';
import {fail, textAt} from './memory.js';
import {element} from './notice.js';
import {answerAtOnce, canvas} from './screen.js';

/** A phone reports Backspace only where there is something to delete. */
const PADDING = ' '.repeat(256);
/** As TypingKind in system.h. */
const Kind = {
    WORDS: 0,
    SECRET: 1,
    DIGITS: 2
};
const PASTED_MAX = 1024;
const BROWSERS_OWN_KEYS = /^F(5|6|12)$/;
const EDITING_KEYS = /^(Arrow.*|Page.*|Home|End|Backspace|Delete|Enter|Escape|Tab|F\d+)$/;

const field = /** @type {HTMLInputElement} */ (element('typing'));
let passedOn = '';
let isTyping = false;
let typingKind = Kind.WORDS;

/** @type {Set<string>} */
export const keysDown = new Set();

function clearField() {
    field.value = passedOn = PADDING;
    field.setSelectionRange(PADDING.length, PADDING.length);
}

function takeChange() {
    const before = [...passedOn], after = [...field.value];
    let same = 0;
    while (same < before.length && before[same] === after[same]) {
        same++;
    }
    for (let i = same; i < before.length; i++) {
        post({type: Type.KEY_DOWN}, 'Backspace');
        post({type: Type.KEY_UP}, 'Backspace');
    }
    if (same < after.length) {
        post({type: Type.TEXT}, after.slice(same).join(''));
    }
    passedOn = field.value;
}

/**
 * These go by what they do: a phone's have no place, and people swap Esc with Caps Lock.
 * @param {KeyboardEvent} event
 */
function codeOf(event) {
    return /^(Enter|Escape|Backspace)$/.test(event.key) ? event.key : event.code;
}

/** @param {KeyboardEvent} event */
function press(event) {
    if (event.isComposing || event.key === 'Process' || BROWSERS_OWN_KEYS.test(event.key)) {
        return;
    }
    const code = codeOf(event);
    keysDown.add(code);
    post({type: Type.KEY_DOWN, repeat: +event.repeat, ...modifiersOf(event)}, code);
    const isShortcut = (event.ctrlKey && !event.altKey) || event.metaKey;
    if (!isTyping) {
        if ([...event.key].length === 1 && !isShortcut) {
            post({type: Type.TEXT}, event.key);
        }
        // While the mouse is free, the browser keeps its shortcuts.
        if (!event.metaKey && (!isShortcut || document.pointerLockElement)) {
            event.preventDefault();
        }
    } else if (EDITING_KEYS.test(event.key)) {
        event.preventDefault();
        clearField();
    } else if (isShortcut && event.code === 'KeyC') {
        post({type: Type.COPY});
        answerAtOnce();
    } else if (isShortcut && /^[azy]$/i.test(event.key)) {
        event.preventDefault();  // they would select, or undo, in the field alone
    }
}

/** @param {KeyboardEvent} event */
function release(event) {
    if (event.key === 'Alt') {
        event.preventDefault();  // or Firefox shows its menus
    }
    keysDown.delete(codeOf(event));
    post({type: Type.KEY_UP, ...modifiersOf(event)}, codeOf(event));
}

export function listenToKeys() {
    addEventListener('keydown', press);
    addEventListener('keyup', release);
    addEventListener('blur', () => {
        keysDown.forEach(code => post({type: Type.KEY_UP}, code));
        keysDown.clear();
        post({type: Type.FOCUS_LOST});
    });
    field.addEventListener('input', takeChange);
    field.addEventListener('paste', event => {
        event.preventDefault();  // the field would lose the line breaks
        post({type: Type.TEXT}, event.clipboardData?.getData('text').slice(0, PASTED_MAX));
        clearField();
    });
    // Ctrl+W cannot be kept from the browser, and W is the key for walking.
    addEventListener('beforeunload', event => {
        if (document.pointerLockElement && keysDown.has('ControlLeft')) {
            event.preventDefault();
        }
    });
}

/** After a click, which may have moved the cursor, or a phone's keyboard having been put away. */
export function restartTyping() {
    if (isTyping) {
        field.blur();
        field.focus();
        clearField();
    }
}

/**
 * @param {number} typing @param {number} x @param {number} y @param {number} height
 * @param {number} kind
 */
export function setCursor(typing, x, y, height, kind) {
    if (typing) {
        const points = canvas.clientWidth / canvas.width;
        field.style.left = `${x * points}px`;
        field.style.top = `${y * points}px`;
        field.style.height = `${height * points}px`;
    }
    if (isTyping !== !!typing || typingKind !== kind) {
        isTyping = !!typing;
        typingKind = kind;
        field.blur();
        clearField();
        field.type = kind === Kind.SECRET ? 'password' : 'text';
        field.inputMode = kind === Kind.DIGITS ? 'numeric' : 'text';
        restartTyping();
    }
}

/**
 * A page on plain HTTP has no navigator.clipboard.
 * @param {number} pointer
 */
export function copy(pointer) {
    const text = textAt(pointer);
    /** @param {ClipboardEvent} event */
    const give = event => {
        event.clipboardData?.setData('text/plain', text);
        event.preventDefault();
    };
    document.addEventListener('copy', give);
    const copied = document.execCommand('copy');
    document.removeEventListener('copy', give);
    return copied ? 1 : fail('the browser did not allow copying');
}
