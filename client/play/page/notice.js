// What is shown in place of the game: that it is loading, or why it cannot run.

/** @param {string} id */
export function element(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

export let hasFailed = false;

/**
 * Only the first failure is shown, since others follow from it.
 * @param {string} heading @param {string} reason
 */
export function showFailure(heading, reason) {
    if (!hasFailed) {
        hasFailed = true;
        document.title = `Hamlet - ${heading}`;
        element('heading').textContent = heading;
        element('reason').textContent = reason.replace(/^./, first => first.toUpperCase());
        element('notice').hidden = element('reload').hidden = false;
        element('reload').onclick = () => location.reload();
        document.exitPointerLock?.();
    }
}
