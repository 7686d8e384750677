// The parts that reports are built from. Names come from users, so text is only ever set as text.
'use strict';

const DATA = JSON.parse(document.getElementById('data').textContent);

// Told apart with any common kind of colour blindness.
const COLOURS = ['#2f6fb5', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00', '#6b5ca5', '#7a8494'];
const QUIET = '#5d6879';
const TIME_UNITS = [[86400, 'd'], [3600, 'h'], [60, 'm'], [1, 's']];

const orDash = format => value => (value === null || value === undefined ? '–' : format(value));

const Format = {
  number: orDash(value =>
    value.toLocaleString('en', Math.abs(value) >= 100 ? {maximumFractionDigits: 0} : {maximumSignificantDigits: 3})),
  percent: orDash(value => `${Number((100 * value).toFixed(1))}%`),
  // Seconds, to their two largest units.
  duration: orDash(seconds => {
    const size = Math.abs(seconds);
    if (size < 59.995) {
      return `${Number(seconds.toFixed(2))}s`;
    }
    const unitOf = span => TIME_UNITS.findIndex(([length]) => span >= length);
    const step = TIME_UNITS[Math.min(unitOf(size) + 1, 3)][0];
    const rounded = Math.round(size / step) * step;
    const [[large, largeName], [small, smallName]] = TIME_UNITS.slice(unitOf(rounded));
    const rest = (rounded % large) / small;
    return `${seconds < 0 ? '-' : ''}${Math.floor(rounded / large)}${largeName}${rest ? rest + smallName : ''}`;
  }),
};

function element(parent, tag, className, text) {
  const made = document.createElement(tag);
  made.className = className || '';
  made.textContent = text ?? '';
  return parent ? parent.appendChild(made) : made;
}

// A tooltip of lines, each a text or a [colour, text].
function tip(title, lines) {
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

function axis(name, format, more) {
  return {
    type: 'value',
    name,
    nameTextStyle: {color: QUIET, align: 'left'},
    axisLabel: {color: QUIET, formatter: format, hideOverlap: true},
    axisLine: {lineStyle: {color: '#c9d0db'}},
    splitLine: {lineStyle: {color: '#edf0f4'}},
    ...more,
  };
}

function bottomAxis(name, format, more) {
  const placed = {nameLocation: 'middle', nameGap: 26, nameTextStyle: {color: QUIET}, splitLine: {show: false}};
  return axis(name, format, {...placed, ...more});
}

const categoriesOf = names => ({type: 'category', data: names.map(String)});

// An interval as a whisker. Each item is [x, low, high], and shift(api) moves it sideways.
function whiskers(name, colour, data, shift) {
  return {
    type: 'custom', name, data, z: 5, silent: true, tooltip: {show: false},
    itemStyle: {color: colour}, encode: {x: 0, y: [1, 2]},
    renderItem(_, api) {
      const [centre, low] = api.coord([api.value(0), api.value(1)]);
      const high = api.coord([api.value(0), api.value(2)])[1];
      const x = centre + shift(api);
      const line = (x1, y1, x2, y2) =>
        ({type: 'line', shape: {x1, y1, x2, y2}, style: {stroke: colour, lineWidth: 1.4}});
      return {type: 'group', children: [line(x, low, x, high), line(x - 4, low, x + 4, low), line(x - 4, high, x + 4, high)]};
    },
  };
}

function withInterval(format, value, low, high) {
  return format(value) + (Number.isFinite(low) && Number.isFinite(high) ? ` (${format(low)} to ${format(high)})` : '');
}

const hasInterval = ([, low, high]) => Number.isFinite(low) && Number.isFinite(high);

class Card {
  constructor(parent, title, note, options) {
    this.title = title;
    this.root = element(parent, 'article', options.wide ? 'card wide' : 'card');
    this.top = element(this.root, 'div', 'top');
    element(this.top, 'h3', '', title);
    this.noteElement = element(this.root, 'p', 'note', note);
    this.tall = options.tall;
  }

  note(text) {
    this.noteElement.textContent = text;
  }

  empty(text) {
    element(this.root, 'p', 'empty', text);
  }

  select(label, choices, chosen) {
    if (choices.length > 1) {
      const holder = element(null, 'label', '', label);
      this.top.insertBefore(holder, this.top.querySelector('button'));
      const list = element(holder, 'select');
      choices.forEach(choice => element(list, 'option', '', choice));
      list.addEventListener('change', () => chosen(list.selectedIndex));
    }
    chosen(0);
  }

  table(heads, rows) {
    this.rows ??= element(this.root, 'div', 'rows');
    this.rows.replaceChildren();
    const table = element(this.rows, 'table');
    const head = element(element(table, 'thead'), 'tr');
    heads.forEach(text => element(head, 'th', '', text));
    const body = element(table, 'tbody');
    for (const row of rows) {
      const line = element(body, 'tr');
      row.forEach(cell => element(line, 'td', '', cell));
    }
  }

  // Any ECharts option, over the kit's defaults.
  draw(option) {
    if (!this.chart) {
      const area = element(this.root, 'div', this.tall ? 'chart tall' : 'chart');
      this.chart = echarts.init(area, null, {renderer: 'svg'});
      new ResizeObserver(() => this.chart.resize()).observe(area);
      element(this.top, 'button', '', 'Save SVG').addEventListener('click', () => this.save());
    }
    const names = [...new Set(option.series.map(series => series.name).filter(Boolean))];
    this.chart.setOption({
      animation: false,
      backgroundColor: '#fff',
      color: COLOURS,
      textStyle: {fontFamily: 'system-ui, Helvetica, Arial, sans-serif'},
      grid: {left: 8, right: 24, top: 38, bottom: 28, containLabel: true},
      ...option,
      legend: {
        show: names.length > 0, data: names, type: 'scroll', top: 0, right: 0, width: '78%',
        icon: 'roundRect', itemWidth: 14, itemHeight: 9, ...option.legend,
      },
    }, true);
  }

  save() {
    const picture = this.root.querySelector('.chart svg').cloneNode(true);
    picture.removeAttribute('style');
    const link = element(null, 'a');
    link.href = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(picture)], {type: 'image/svg+xml'}));
    link.download = `${this.title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-')}.svg`;
    link.click();
  }

  // With "area", series are stacked, but for those marked "outline". They must share their x values.
  lines({x, y, categories, xFormat, yFormat = Format.number, xAxis, area, step, series}) {
    xFormat ??= categories ? String : Format.number;
    const colourOf = index => series[index].colour ?? COLOURS[index % COLOURS.length];
    // ECharts stacks only along categories, so the sums are made here and drawn back to front.
    const totals = [];
    const stacked = ([at, value], place) => [at, totals[place] = (totals[place] ?? 0) + value];
    const curves = series.map(({name, points, outline}, index) => ({
      type: 'line', name, color: colourOf(index), data: points.map(area && !outline ? stacked : point => point.slice(0, 2)),
      zlevel: 0, step: step && 'end', showSymbol: !step && points.length <= 40, symbol: 'circle', symbolSize: 7,
      lineStyle: {width: area ? (outline ? 1.3 : 0) : 2},
      ...(area && !outline ? {areaStyle: {opacity: 1}, z: 2 - index / series.length} : {}),
    }));
    const intervals = series.map(({name, points}, index) =>
      whiskers(name, colourOf(index), points.map(([at, , low, high]) => [at, low, high]).filter(hasInterval), () => 0));
    const describe = ({seriesIndex, dataIndex}) => {
      const {name, points} = series[seriesIndex];
      return [colourOf(seriesIndex), `${name}: ${withInterval(yFormat, ...points[dataIndex].slice(1))}`];
    };
    this.draw({
      xAxis: bottomAxis(x, xFormat, {scale: true, ...(categories && categoriesOf(categories)), ...xAxis}),
      yAxis: axis(y, yFormat),
      ...(area ? {legend: {selectedMode: false}} : {}),
      tooltip: {
        trigger: 'axis', confine: true,
        formatter: items => tip(xFormat(items[0].axisValue), items.filter(item => item.seriesType === 'line').map(describe)),
      },
      series: [...curves, ...intervals.filter(each => each.data.length)],
    });
  }

  // Intervals are drawn on upright bars that stand side by side.
  bars({categories, x, y, horizontal, stacked, yFormat = Format.number, series}) {
    const colourOf = index => series[index].colour ?? COLOURS[index % COLOURS.length];
    const spread = {barGap: '10%', barCategoryGap: '30%', barMaxWidth: 44};
    const triples = series.map(({values}) => values.map(value => [].concat(value)));
    const columns = series.map(({name}, index) => ({
      type: 'bar', name, color: colourOf(index), data: triples[index].map(([value]) => value),
      stack: stacked ? 'all' : null, ...spread,
    }));
    const intervals = series.map(({name}, index) =>
      whiskers(name, '#1c2433', triples[index].map(([, low, high], at) => [at, low, high]).filter(hasInterval),
        api => api.barLayout({count: series.length, ...spread})[index].offsetCenter));
    const names = categoriesOf(categories);
    const sideLabels = {color: QUIET, width: 270, overflow: 'truncate', interval: 0};
    const describe = ({seriesIndex, dataIndex}) =>
      [colourOf(seriesIndex), `${series[seriesIndex].name}: ${withInterval(yFormat, ...triples[seriesIndex][dataIndex])}`];
    this.draw({
      xAxis: horizontal ? bottomAxis(y, yFormat) : bottomAxis(x, null, names),
      yAxis: horizontal ? axis(x, null, {...names, inverse: true, axisLabel: sideLabels}) : axis(y, yFormat),
      tooltip: {
        trigger: 'axis', confine: true, axisPointer: {type: 'shadow'},
        formatter: items => tip(items[0].axisValue,
          items.filter(item => item.seriesType === 'bar' && Number.isFinite(item.value)).map(describe)),
      },
      series: [...columns, ...(horizontal || stacked ? [] : intervals.filter(each => each.data.length))],
    });
  }
}

const Page = {
  main: element(document.body, 'main'),

  header(title, subtitle) {
    const header = document.body.insertBefore(element(null, 'header'), this.main);
    element(header, 'h1', '', title);
    element(header, 'p', '', subtitle);
  },

  tiles(tiles) {
    const row = element(this.main, 'div', 'tiles');
    for (const {label, value, note, bad} of tiles) {
      const tile = element(row, 'div', bad ? 'tile bad' : 'tile');
      element(tile, 'div', 'label', label);
      element(tile, 'div', 'value', value);
      element(tile, 'div', 'note', note);
    }
  },

  section(title) {
    element(this.main, 'h2', '', title);
    this.cards = element(this.main, 'section', 'cards');
  },

  card(title, note, options = {}) {
    this.cards ??= element(this.main, 'section', 'cards');
    return new Card(this.cards, title, note, options);
  },
};
