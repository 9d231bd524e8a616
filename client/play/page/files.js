// The user's small files, which the browser keeps; and files that go to and from the player.
import {post, Type} from './events.js';
import {bytesAt, fail, putText, textAt} from './memory.js';

/** FileOutcome, of whole_file.h. */
const [WRITTEN, READ, EXISTS, ABSENT, FAILED] = [0, 1, 2, 3, 4];
const CHOSEN_BYTES_MAX = 1024;

/**
 * Worlds behind one proxy share a player's key, as a transfer needs, but each has a key of its own.
 * @param {string} path
 */
function storedName(path) {
    const name = path.replace(/^\/config\//, '');
    return (name.includes('/servers/') ? new URL('.', location.href).pathname : '/') + name;
}

/**
 * Nothing is held here, so tabs see each other's files.
 * @param {number} path @param {(name: string) => number} use
 */
function inStorage(path, use) {
    try {
        return use(storedName(textAt(path)));
    } catch {
        return fail(
            'the browser does not let this page keep your key and settings. Allow cookies and ' +
                'site data for it, or make room, and try again',
            FAILED);
    }
}

/** @param {number} path @param {number} text @param {number} size */
export function readFile(path, text, size) {
    return inStorage(path, name => {
        const kept = localStorage.getItem(name);
        putText(kept ?? '', text, size);
        return kept === null ? fail(`${name} is not kept in this browser`, ABSENT) : READ;
    });
}

/** @param {number} path @param {number} bytes @param {number} size @param {number} replace */
export function writeFile(path, bytes, size, replace) {
    return inStorage(path, name => {
        if (!replace && localStorage.getItem(name) !== null) {
            return fail(`${name} is kept in this browser already`, EXISTS);
        }
        localStorage.setItem(name, new TextDecoder().decode(bytesAt(bytes, size)));
        if (name.endsWith('.key')) {  // so that the browser does not clear it to make room
            navigator.storage?.persist?.().catch(console.warn);
        }
        return WRITTEN;
    });
}

/** @param {number} path */
export function removeFile(path) {
    return inStorage(path, name => {
        localStorage.removeItem(name);
        return WRITTEN;
    });
}

/** @param {number} name @param {number} bytes @param {number} size */
export function offerFile(name, bytes, size) {
    const link = document.createElement('a');
    link.download = textAt(name);
    const type = link.download.endsWith('.png') ? 'image/png' : 'text/plain';
    const file = new Blob([bytesAt(bytes, size).slice()], {type});
    link.href = URL.createObjectURL(file);
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * One that cannot be read counts as empty.
 * @param {File | undefined} file
 */
async function take(file) {
    if (file) {
        post({type: Type.FILE}, await file.slice(0, CHOSEN_BYTES_MAX).text().catch(() => ''));
    }
}

const chooser = Object.assign(document.createElement('input'), {type: 'file', hidden: true});

export function askForFile() {
    chooser.value = '';
    chooser.click();
}

export function listenForFiles() {
    document.body.append(chooser);
    chooser.addEventListener('change', () => take(chooser.files?.[0]));
    addEventListener('dragover', event => event.preventDefault());
    addEventListener('drop', event => {
        event.preventDefault();
        take(event.dataTransfer?.files[0]);
    });
}
