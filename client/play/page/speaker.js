// Sound, through Web Audio.
import {bytesAt} from './memory.js';

const GLIDE_S = 0.007;

/** @typedef {{source: AudioBufferSourceNode, sides: GainNode[]}} Voice */

/** @type {{context: AudioContext, output: ChannelMergerNode} | undefined} */
let device;
/** @type {Map<number, AudioBuffer>} */
const clips = new Map();
/** @type {Map<number, Voice>} */
const voices = new Map();

/** A browser keeps a page silent until it has been clicked. A hidden one is silent too. */
function followPage() {
    (document.hidden ? device?.context.suspend() : device?.context.resume())?.catch(console.warn);
}

export function speakerOpen() {
    if (!device && window.AudioContext) {
        const context = new AudioContext(), output = context.createChannelMerger(2);
        const limiter = new DynamicsCompressorNode(context, {threshold: -3, knee: 3, ratio: 20});
        output.connect(limiter).connect(context.destination);
        device = {context, output};
        for (const name of ['mousedown', 'keydown', 'touchend', 'visibilitychange']) {
            document.addEventListener(name, followPage);
        }
    }
    return +!!device;
}

export function speakerClose() {
    voices.forEach((_, voice) => speakerStop(voice));
    clips.clear();
}

/**
 * @param {number} clip @param {number} pointer @param {number} length @param {number} sampleRate
 */
export function speakerLoad(clip, pointer, length, sampleRate) {
    if (device) {
        const samples = new Int16Array(bytesAt(pointer, 2 * length).slice().buffer);
        const buffer = device.context.createBuffer(1, length, sampleRate);
        buffer.getChannelData(0).set(Float32Array.from(samples, sample => sample / 32768));
        clips.set(clip, buffer);
    }
}

/**
 * @param {number} voice @param {number} clip @param {number} playbackRate @param {number} loops
 * @param {...number} gains left and right
 */
export function speakerStart(voice, clip, playbackRate, loops, ...gains) {
    const buffer = clips.get(clip);
    speakerStop(voice);
    // While it is silent, only loops start: the rest would all come at once.
    if (device && buffer && (loops || device.context.state === 'running')) {
        const {context, output} = device;
        const source = new AudioBufferSourceNode(context, {buffer, playbackRate, loop: !!loops});
        const sides = gains.map(gain => new GainNode(context, {gain}));
        sides.forEach((side, channel) => source.connect(side).connect(output, 0, channel));
        source.onended = () => sides.forEach(side => side.disconnect());
        source.start();
        voices.set(voice, {source, sides});
    }
}

/** @param {number} voice @param {...number} gains left and right */
export function speakerSetGain(voice, ...gains) {
    voices.get(voice)?.sides.forEach(({gain, context}, side) => {
        gain.cancelScheduledValues(context.currentTime);
        gain.setTargetAtTime(gains[side], context.currentTime, GLIDE_S);
    });
}

/** @param {number} voice */
export function speakerStop(voice) {
    const source = voices.get(voice)?.source;
    speakerSetGain(voice, 0, 0);
    source?.stop(source.context.currentTime + 5 * GLIDE_S);
    voices.delete(voice);
}
