// Builds a run's report from DATA, with the parts in kit.js.
'use strict';

const [LOCAL, LENT, OWN_GRID] = COLOURS;
const seconds = ms => ms / 1000;
const counted = (count, word) => `${Format.number(count)} ${word}${count === 1 ? '' : 's'}`;
const cutShort = ({count, rows}, which) =>
  (count > rows.length ? ` Only the ${rows.length} ${which} of ${Format.number(count)} are shown; summary.json has all.` : '');

// An axis of seconds whose ticks fall on round times.
function timeAxis(from, to) {
  const steps = [1, 5, 15, 30, 60, 300, 900, 1800, 3600, 7200, 10800, 21600, 43200];
  const rough = (to - from) / 8;
  const days = 10 ** Math.floor(Math.log10(Math.max(1, rough / 86400))) * 86400;
  const interval = [...steps, days, 2 * days, 5 * days, 10 * days].find(step => step >= rough);
  return {min: Math.floor(from / interval) * interval, max: to, interval};
}

function headlines() {
  const {jobs, metrics, audit, expectations, measure} = DATA;
  const span = measure
    ? [`metrics count jobs submitted from ${Format.duration(measure.from)}${measure.to === null ? '' : ` to ${Format.duration(measure.to)}`}`]
    : [];
  Page.header(DATA.scenario, [
    `Seed ${DATA.seed_text}`, counted(DATA.grids.count, 'grid'), counted(DATA.sites.count, 'site'),
    counted(DATA.messages, 'message'), ...span, `InterGrid ${DATA.version}`].join(' · '));
  const met = expectations.checked - expectations.unmet.length;
  Page.tiles([
    {label: 'Completed', value: Format.number(jobs.completed), note: `of ${counted(jobs.submitted, 'job')}`},
    {label: 'Mean wait', value: Format.duration(metrics.mean_wait), note: `longest ${Format.duration(metrics.max_wait)}`},
    ...(metrics.mean_needless_wait == null ? [] : [
      {label: 'Needless wait', value: Format.duration(metrics.mean_needless_wait), note: 'mean, with room idle in reach'}]),
    ...(metrics.missed_deadline_share == null ? [] : [
      {label: 'Missed deadlines', value: Format.number(metrics.missed_deadlines), note: `${Format.percent(metrics.missed_deadline_share)} of deadlines`}]),
    {label: 'AWRT', value: Format.duration(metrics.awrt), note: 'weighted response'},
    {label: 'Bounded slowdown', value: Format.number(metrics.mean_bounded_slowdown), note: 'mean'},
    {label: 'Utilisation', value: Format.percent(metrics.utilisation), note: `over ${Format.duration(metrics.makespan)}`},
    {label: 'Redirected', value: Format.percent(metrics.redirected_share), note: 'of requests’ slot time'},
    {
      label: 'Audit', value: audit.violations ? counted(audit.violations, 'violation') : 'Clean',
      note: expectations.checked ? `${met} of ${counted(expectations.checked, 'expectation')} met` : 'eight invariants',
      bad: audit.violations > 0 || met < expectations.checked,
    },
  ]);
  const problems = [
    ...audit.details.map(({invariant, at, detail}) => `Invariant ${invariant} broken at ${at} s: ${detail}`),
    ...expectations.unmet];
  if (problems.length) {
    Page.section('This run did not pass');
    Page.card('Problems', '', {wide: true}).table(['What went wrong'], problems.map(line => [line]));
  }
}

function byGrid(card, draw) {
  card.select('Grid', DATA.activity.map(({name}) => name), index => draw(DATA.activity[index]));
}

function overTime(card, y, counts) {
  byGrid(card, activity => {
    const points = key => [
      ...activity[key].map((mean, index) => [seconds(DATA.origin_ms + index * activity.bucket_ms), mean]),
      [seconds(DATA.end_ms), activity[key].at(-1)]];
    const used = counts.filter(({key}) => activity[key].some(mean => mean > 0));
    card.lines({
      y, area: true, step: true, xFormat: Format.duration,
      xAxis: timeAxis(seconds(DATA.origin_ms), seconds(Math.max(DATA.end_ms, DATA.origin_ms + 1))),
      series: (used.length ? used : counts).map(count => ({...count, points: points(count.key)})),
    });
  });
}

function utilisation() {
  overTime(Page.card('Utilisation over time', 'Slots in use at the sites, by who holds them.'), 'slots', [
    {key: 'local', name: 'Local jobs', colour: LOCAL},
    {key: 'own_grid', name: 'Own grid', colour: OWN_GRID},
    {key: 'lent', name: 'Lent to peers', colour: LENT},
    {key: 'working', name: 'Working slots', colour: QUIET, outline: true},
  ]);
}

function queues() {
  overTime(Page.card('Queues over time', 'Jobs that are submitted, and have not begun their last attempt.'), 'jobs', [
    {key: 'waiting_local', name: 'Local jobs', colour: LOCAL},
    {key: 'waiting_requests', name: 'Requests', colour: OWN_GRID},
  ]);
}

function waits() {
  const card = Page.card('Wait distribution', 'The share of completed jobs, by time from submission to start.', {tall: true});
  const bounds = DATA.wait_bounds_ms.map(ms => Format.duration(seconds(ms)));
  const categories = ['none', ...bounds.slice(1).map(bound => `≤${bound}`), `>${bounds.at(-1)}`];
  byGrid(card, activity => {
    const series = [['Local jobs', LOCAL, activity.local_waits], ['Requests', OWN_GRID, activity.request_waits]]
      .map(([name, colour, counts]) => ({name, colour, counts, total: counts.reduce((a, b) => a + b)}))
      .filter(({total}) => total > 0)
      .map(({name, colour, counts, total}) => ({name, colour, values: counts.map(count => count / total)}));
    card.bars({categories, x: 'wait', yFormat: Format.percent, series});
  });
}

function reasons() {
  const rows = DATA.reasons.slice(0, 10);
  const card = Page.card('Rejections by reason',
    'Every job that did not complete. N stands for any number.' + cutShort({count: DATA.reasons.length, rows}, 'commonest'));
  if (!rows.length) {
    card.empty('Every job completed.');
    return;
  }
  const colours = {'rejected': COLOURS[5], 'timed-out': COLOURS[3], 'cancelled': COLOURS[7], 'failed': COLOURS[6]};
  card.bars({
    categories: rows.map(({reason}) => reason), y: 'jobs', horizontal: true, stacked: true,
    series: [...new Set(rows.map(({outcome}) => outcome))].map(name =>
      ({name, colour: colours[name], values: rows.map(row => (row.outcome === name ? row.jobs : null))})),
  });
}

function borrowing() {
  const {rows} = DATA.loans;
  const card = Page.card('Who borrowed from whom',
    'Arrows run from borrower to provider, as wide as the slot time.' + cutShort(DATA.loans, 'largest'), {tall: true});
  if (!rows.length) {
    card.empty('No grid borrowed from another.');
    return;
  }
  const grids = [...new Set(rows.flatMap(([borrower, lender]) => [borrower, lender]))]
    .sort(new Intl.Collator('en', {numeric: true}).compare)
    .map(name => ({name, borrowed: 0, lent: 0}));
  const places = new Map(grids.map(({name}, index) => [name, index]));
  for (const [borrower, lender, amount] of rows) {
    grids[places.get(borrower)].borrowed += amount;
    grids[places.get(lender)].lent += amount;
  }
  const most = Math.max(...grids.map(({borrowed, lent}) => borrowed + lent));
  const crowded = grids.length > 12;
  const largest = Math.min(44, 700 / grids.length);
  const hours = amount => `${Format.number(amount / 3600)} slot-hours`;
  const angle = index => 2 * Math.PI * index / grids.length + (grids.length === 2 ? Math.PI / 2 : 0);
  const spots = grids.map((_, index) => [Math.sin(angle(index)), -Math.cos(angle(index))].map(at => Number(at.toFixed(3))));
  // The box has the shape of the points, or ECharts would stretch the circles to fill it.
  const extent = way => 140 * (Math.max(...spots.map(spot => spot[way])) - Math.min(...spots.map(spot => spot[way]))) || 280;
  const side = index => (Math.abs(Math.sin(angle(index))) > 0.3
    ? (Math.sin(angle(index)) > 0 ? 'right' : 'left')
    : (Math.cos(angle(index)) > 0 ? 'top' : 'bottom'));
  card.draw({
    legend: {show: true, data: ['Net borrower', 'Net lender'], orient: 'vertical', selectedMode: false},
    tooltip: {
      confine: true,
      formatter: ({dataType, dataIndex}) => (dataType === 'edge'
        ? tip(`${rows[dataIndex][0]} from ${rows[dataIndex][1]}`, [hours(rows[dataIndex][2])])
        : tip(grids[dataIndex].name, [`borrowed ${hours(grids[dataIndex].borrowed)}`, `lent ${hours(grids[dataIndex].lent)}`])),
    },
    series: [{
      type: 'graph', layout: crowded ? 'circular' : 'none', circular: {rotateLabel: true},
      width: extent(0), height: extent(1), left: 'center', top: 'middle',
      categories: [{name: 'Net borrower', itemStyle: {color: LOCAL}}, {name: 'Net lender', itemStyle: {color: LENT}}],
      label: {show: grids.length <= 80, color: '#1c2433', formatter: ({dataIndex}) => grids[dataIndex].name},
      edgeSymbol: ['none', 'arrow'], emphasis: {focus: 'adjacency'},
      data: grids.map(({borrowed, lent}, index) => ({
        id: String(index), name: String(index), category: lent > borrowed ? 1 : 0,
        symbolSize: largest * (0.35 + 0.65 * Math.sqrt((borrowed + lent) / most)),
        ...(crowded ? {} : {x: spots[index][0], y: spots[index][1], label: {position: side(index)}}),
      })),
      links: rows.map(([borrower, lender, amount]) => {
        const width = 0.7 + (crowded ? 3 : 6) * amount / rows[0][2];
        return {
          source: places.get(borrower), target: places.get(lender), symbolSize: [0, 6 + 2 * width],
          lineStyle: {width, color: '#7a8494', opacity: 0.6, curveness: 0.16},
        };
      }),
    }],
  });
}

function payments() {
  const {rows} = DATA.accounts;
  const card = Page.card('Payments',
    'What each grid paid its lenders, and earned from its borrowers.' + cutShort(DATA.accounts, 'largest'), {tall: rows.length > 8});
  if (!rows.length) {
    card.empty('Nothing was paid.');
    return;
  }
  card.bars({
    categories: rows.map(([grid]) => grid), y: 'units', horizontal: true,
    series: [
      {name: 'Paid', colour: LOCAL, values: rows.map(row => row[1])},
      {name: 'Earned', colour: LENT, values: rows.map(row => row[2])}],
  });
}

function drawGantt(card, {slots, leases, until_ms: untilMs}) {
  const holders = [['Local jobs', LOCAL], ['Own grid', OWN_GRID], ['Lent to peers', LENT]];
  const boxes = holders.map(() => []);
  let last = 0;
  leases.forEach(([, via, start, end, , ...ranges], index) => {
    last = Math.max(last, end);
    for (let at = 0; at < ranges.length; at += 2) {
      boxes[via ? (via.includes('>') ? 2 : 1) : 0].push([seconds(start), seconds(end), ranges[at], ranges[at + 1], index]);
    }
  });
  card.note('Each box is a lease. Drag the bar below to zoom.' +
    (untilMs === undefined ? '' : ` Shown up to ${Format.duration(seconds(untilMs))}; leases.csv has the rest.`) +
    (DATA.gantts.length < DATA.sites.count ? ' The list has the first sites to run anything.' : ''));
  const renderItem = (_, api) => {
    const [left, bottom] = api.coord([api.value(0), api.value(2)]);
    const [right, top] = api.coord([api.value(1), api.value(3)]);
    const shape = {x: left, y: top, width: Math.max(right - left, 0.5), height: bottom - top};
    const roomy = shape.width > 2.5 && shape.height > 1.5;
    return {type: 'rect', shape, style: {fill: api.visual('color'), stroke: '#fff', lineWidth: roomy ? 0.6 : 0}};
  };
  card.draw({
    grid: {left: 8, right: 24, top: 38, bottom: 36, containLabel: true},
    xAxis: bottomAxis('', Format.duration, timeAxis(seconds(leases[0]?.[2] ?? 0), seconds(untilMs ?? last))),
    yAxis: axis('slots', Format.number, {min: 0, max: slots, minInterval: 1}),
    dataZoom: [{type: 'slider', height: 16, bottom: 8, filterMode: 'weakFilter', showDataShadow: false, showDetail: false, realtime: false}],
    tooltip: {
      confine: true,
      formatter: ({value}) => {
        const [id, via, start, end, count] = leases[value[4]];
        const when = `from ${Format.duration(seconds(start))}, for ${Format.duration(seconds(end - start))}`;
        return tip(id, [`${counted(count, 'slot')} ${when}`, ...(via ? [`via ${via}`] : [])]);
      },
    },
    series: holders
      .map(([name, color], index) =>
        ({type: 'custom', name, color, data: boxes[index], encode: {x: [0, 1], y: [2, 3]}, clip: true, progressive: 0, renderItem}))
      .filter(({data}) => data.length),
  });
  // Ticks that suit the whole span would leave a narrow one with none.
  card.chart.off('datazoom').on('datazoom', () => card.chart.setOption({xAxis: {interval: null}}));
}

function gantt() {
  const card = Page.card('Gantt chart', '', {wide: true, tall: true});
  if (DATA.gantts.length) {
    card.select('Site', DATA.gantts.map(({site}) => site), index => drawGantt(card, DATA.gantts[index]));
  } else {
    card.empty('Nothing ran.');
  }
}

function againstTheLog() {
  const sites = DATA.fidelity.rows;
  if (!sites.length) {
    return;
  }
  Page.section('Against the log');
  const error = share => (share > 0 ? '+' : '') + Format.percent(share);
  Page.card('Fidelity', 'Over the completed jobs that have a logged wait.' + cutShort(DATA.fidelity, 'with the most jobs'), {wide: true}).table(
    ['', 'Jobs', 'Logged wait', 'Simulated', 'Error of the mean', 'Error by user', 'r', 'Warning'],
    sites.map(site => [
      site.name, Format.number(site.jobs), Format.duration(site.logged_wait), Format.duration(site.simulated_wait),
      error(site.mean_wait_error), Format.percent(site.user_error), Format.number(site.correlation),
      site.far_apart ? `Far apart: ${site.warnings.join(', ')}` : '']));
  const bySite = (card, draw) => card.select('Site', sites.map(({name}) => name), index => draw(card, sites[index]));
  const both = make => [['Logged', 'logged_wait', COLOURS[7]], ['Simulated', 'simulated_wait', LOCAL]]
    .map(([name, key, colour]) => ({name, colour, ...make(key)}));
  const bars = (rows, label) =>
    ({categories: rows.map(label), yFormat: Format.duration, series: both(key => ({values: rows.map(row => row[key])}))});
  bySite(Page.card('Waits over time', '', {wide: true}), (card, {by_time: periods, period}) => {
    card.note(`The mean wait of the jobs submitted in each ${Format.duration(period)}.`);
    card.lines({
      y: 'mean wait', xFormat: Format.duration, yFormat: Format.duration,
      xAxis: timeAxis(periods[0].from, periods.at(-1).from + period),
      series: both(key => ({points: periods.map(row => [row.from, row[key]])})),
    });
  });
  if (sites.some(site => site.by_user.length)) {
    bySite(Page.card('Waits by user', 'Mean waits of the users whose total waits are furthest apart.', {tall: true}),
      (card, site) => card.bars({...bars(site.by_user.slice(0, 15), row => row.user), y: 'mean wait', horizontal: true}));
  }
  const range = ({min_slots: least, max_slots: most}) => (least === most ? `${most}` : `${least}–${most}`);
  bySite(Page.card('Waits by width', 'Mean waits, by the slots that jobs asked for.', {tall: true}),
    (card, site) => card.bars({...bars(site.by_width, range), x: 'slots', y: 'mean wait'}));
}

// A column is left out if no row has anything in it.
function groupTable(title, note, groups) {
  const jobs = (head, key) => [head, row => row.jobs[key], Format.number];
  const metric = (head, key, format) => [head, row => row.metrics[key], format];
  const columns = [
    jobs('Jobs', 'submitted'), jobs('Completed', 'completed'), jobs('Rejected', 'rejected'),
    jobs('Timed out', 'timed_out'), jobs('Cancelled', 'cancelled'), jobs('Failed', 'failed'),
    metric('Mean wait', 'mean_wait', Format.duration), metric('Needless wait', 'mean_needless_wait', Format.duration),
    metric('Logged wait', 'mean_logged_wait', Format.duration),
    metric('AWRT', 'awrt', Format.duration), metric('Slowdown', 'mean_bounded_slowdown', Format.number),
    metric('Utilisation', 'utilisation', Format.percent), metric('Redirected', 'redirected_share', Format.percent),
    metric('Missed deadlines', 'missed_deadlines', Format.number), metric('Missed share', 'missed_deadline_share', Format.percent),
    metric('Cost', 'cost', Format.number), metric('Retries', 'retries', Format.number),
    metric('Wasted slot-s', 'wasted_slot_seconds', Format.number), metric('Violated', 'violated_permissions', Format.number),
  ].filter(([, value]) => groups.rows.some(value));
  Page.card(title, note + cutShort(groups, 'with the longest waits'), {wide: true}).table(
    ['', ...columns.map(([head]) => head)],
    groups.rows.map(row => [row.name, ...columns.map(([, value, format]) => format(value(row)))]));
}

headlines();
againstTheLog();
Page.section('Load');
utilisation();
queues();
Page.section('Where and when jobs ran');
borrowing();
waits();
gantt();
Page.section('Refusals and money');
reasons();
payments();
Page.section('By group');
groupTable('Kinds', 'Sites’ own local jobs, and requests to a grid.', DATA.kinds);
groupTable('Grids', 'Jobs count for the grid that submitted them, and utilisation for the provider.', DATA.grids);
groupTable('Sites', 'Each site’s own local jobs, and the use of its slots by anyone.', DATA.sites);
