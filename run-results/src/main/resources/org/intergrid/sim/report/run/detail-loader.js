// Gets the detail from the page itself, or for a large run from the scripts in the folder beside it.

/** @import {StoredPart} from './data.js' */
import {button, element} from '../kit/dom.js';
import {number} from '../kit/format.js';
import {DATA, EMBEDDED_PARTS} from './data.js';
import {Detail} from './detail.js';

/** More than this, about five million local jobs, is loaded only when the user asks. */
const MOST_FILES_UNASKED = 80;

/**
 * @param {{path: string, checksum: number}} file
 * @param {Detail} detail
 * @returns {Promise<void>}
 */
function loadFile({path, checksum}, detail) {
  return new Promise((resolve, reject) => {
    let added = false;
    const reportPart = (/** @type {StoredPart} */ part) => {
      if (part[0].checksum === checksum) {
        detail.add(part);
        added = true;
      }
    };
    Object.assign(window, {reportPart});
    const script = element(null, 'script');
    script.addEventListener('load', () =>
      added ? resolve() : reject(new Error(`${path} is damaged, or is of another run.`)),
    );
    script.addEventListener('error', () => reject(new Error(`${path} is not beside this page.`)));
    script.src = path;
    document.head.append(script);
  });
}

/**
 * @param {HTMLElement} status
 * @returns {Promise<Detail | null>}
 */
async function loadFiles(status) {
  const detail = new Detail();
  const files = DATA.part_files;
  try {
    for (const [index, file] of files.entries()) {
      status.textContent = `Loading every job and lease: part ${index + 1} of ${files.length}.`;
      await loadFile(file, detail);
    }
  } catch (error) {
    status.textContent =
      `${error instanceof Error ? error.message : error} This run is too large for one file, so only the whole ` +
      'federation’s means are drawn here. Keep the folder report-data beside the page to see any grid, site, span or job.';
    return null;
  }
  status.textContent = '';
  return detail;
}

/**
 * @param {HTMLElement} status Where to say why the detail is not at hand.
 * @param {{overview: () => void, loaded: (detail: Detail) => void}} show The overview is shown only if there is a wait.
 */
export function loadDetail(status, show) {
  const files = DATA.part_files;
  if (!files.length) {
    const detail = new Detail();
    EMBEDDED_PARTS.forEach(part => detail.add(part));
    show.loaded(detail);
    return;
  }
  show.overview();
  async function load() {
    status.ariaBusy = 'true';
    const detail = await loadFiles(status);
    if (detail) {
      show.loaded(detail);
    }
    status.ariaBusy = 'false';
  }
  if (files.length > MOST_FILES_UNASKED) {
    status.textContent = 'Only the whole federation’s means are drawn so far. ';
    button(status, `Load all ${number(DATA.jobs.submitted)} jobs`, load);
  } else {
    // The page is whole and open first.
    status.ariaBusy = 'true';
    addEventListener('load', () => setTimeout(load));
  }
}
