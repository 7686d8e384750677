// Builds a run's report.

import {brokerCards} from './broker-cards.js';
import {customCards} from './custom-cards.js';
import {DATA} from './data.js';
import {loadDetail} from './detail-loader.js';
import {Explorer} from './explorer.js';
import {faultCards} from './fault-cards.js';
import {faultsOf, marksOf} from './faults.js';
import {fidelityCards} from './fidelity-cards.js';
import {ganttView} from './gantt-view.js';
import {groupCards} from './group-cards.js';
import {openPage} from './headlines.js';
import {jobLifeView, jobTableView} from './job-views.js';
import {queueView, unfinishedView, utilisationView} from './load-views.js';
import {reasonCards} from './reason-cards.js';
import {EVERYTHING} from './slice.js';
import {tradeCards} from './trade-cards.js';
import {useView} from './use-view.js';
import {waitView} from './wait-view.js';

const page = openPage();
if (DATA.fidelity.length) {
  fidelityCards(page.section('Against the log'));
}

const overTime = page.section('Load and jobs');
const explorer = new Explorer(overTime.cards);

/**
 * @param {string} title
 * @param {'narrow' | 'wide'} size
 */
function detailCard(title, size) {
  const card = overTime.card(title, size);
  card.empty('This needs the run’s detail.');
  return card;
}

explorer.views.push(
  utilisationView(overTime.card('Utilisation over time', 'narrow'), explorer),
  queueView(overTime.card('Queues over time', 'narrow'), explorer),
  waitView(overTime.card('Wait distribution', DATA.reasons.length ? 'narrow' : 'wide')),
  ...(DATA.reasons.length ? [unfinishedView(detailCard('Jobs that did not complete', 'narrow'), explorer)] : []),
  useView(detailCard('Use by place', 'wide'), explorer),
);
const gantt = detailCard('Gantt chart', 'wide');
const jobLife = overTime.card('The chosen job', 'wide');
explorer.views.push(
  ganttView(gantt, explorer),
  jobLifeView(jobLife, explorer, gantt),
  jobTableView(detailCard('Jobs', 'wide'), job => {
    explorer.go({job});
    jobLife.root.scrollIntoView();
  }),
);

const failures = page.section('Faults');
if (DATA.reasons.length) {
  reasonCards(page.section('Refusals'));
}
tradeCards(page.section('Lending and money'));
const showBrokerJobs = DATA.broker_jobs && brokerCards(page.section('Brokers'), DATA.broker_jobs);
if (DATA.custom_metrics) {
  customCards(page.section('Listeners'), DATA.custom_metrics);
}
groupCards(page.section('By group'), explorer);

loadDetail(explorer.status, {
  overview() {
    const marks = marksOf(faultsOf(null), EVERYTHING);
    explorer.views.forEach(view => view.overview?.(marks));
  },
  loaded(detail) {
    const faults = faultsOf(detail);
    explorer.start(detail, faults);
    faultCards(failures, faults, detail, explorer);
    showBrokerJobs?.(detail.brokerJobs);
  },
});
