// The page of one DVE, with its story.

import {address, linkTo} from './address.js';
import {destroyButton} from './destroy.js';
import {nameOf, remarkOn, slotsOf, stateBadge} from './dve-parts.js';
import {decimal, span, when, withLocalTimes} from './format.js';
import {term} from './glossary.js';
import {html} from './lit.js';
import {dve, story} from './sources.js';
import {facts, gridLink, loaded} from './widgets.js';

/** @import {Dve, StoryEntry} from './types.js' */

export function dvePage() {
  const id = address().query.id ?? '';
  const [record, history] = [dve(id), story(id)];
  const isUnknown = record.failure?.status === 404;
  const hasNoStory = history.failure?.status === 404 || history.data?.length === 0;
  const absence = history.data?.length
    ? 'Its grid no longer keeps the record of this DVE. The history still has its story.'
    : 'No grid has a DVE with this id that is yours to see.';
  return html`
    <a href=${linkTo('dves')}>All DVEs</a>
    <div class="heading">
      <h1 tabindex="-1"><bdi>${record.data ? nameOf(record.data) : id}</bdi></h1>
      ${record.data && destroyButton(record.data)}
    </div>
    <div class="halves">
      <section class="card" id="dve">
        <h2>This ${term('DVE')}</h2>
        ${isUnknown ? html`<p>${absence}</p>` : loaded(record, details)}
      </section>
      <section class="card" id="story">
        <h2>Story</h2>
        ${hasNoStory ? html`<p class="muted">The history has nothing on it.</p>` : loaded(history, timeline)}
      </section>
    </div>
  `;
}

/** @param {Dve} each */
const details = each =>
  facts({
    'State': stateBadge(each),
    [each.state === 'ended' ? 'Reason' : 'Note']: remarkOn(each),
    'Id': each.id,
    'User': each.user,
    'Grid': gridLink(each.grid),
    'Slots': slotsOf(each),
    'Duration': span(each.duration),
    'Sites': each.sites.join(', '),
    'Borrowed from': each.via.map(lenders).filter(Boolean).join('; '),
    'Requested': when(each.submit),
    'Granted': when(each.granted),
    'Started': when(each.start),
    'Ended': when(each.end),
    'Exit code': each.exit_code,
    'Cost': each.cost === null ? null : decimal(each.cost),
    'Machines': each.machines.length === 0 ? null : each.machines.map(machine),
  });

/** @param {string} path the grids from the DVE's own to its provider, as a>b>c */
const lenders = path => path.split('>').slice(1).reverse().join(', through ');

/** @param {Dve['machines'][number]} machine */
const machine = ({host_name, alias, note, endpoints}) =>
  html`<div>
    ${host_name} ${alias ? html`(<bdi>${alias}</bdi>)` : ''}
    ${Object.entries(endpoints).map(([name, at]) => html`<code>${name} ${at}</code> `)}
    ${note ? html`<small><bdi>${note}</bdi></small>` : ''}
  </div>`;

/** @param {StoryEntry[]} entries */
const timeline = entries =>
  html`<ol class="timeline">
    ${entries.map(
      ({at, source, text}) =>
        html`<li>
          <small><time datetime=${at}>${when(at)}</time> · ${source}</small> ${withLocalTimes(text)}
        </li>`,
    )}
  </ol>`;
