import js from '@eslint/js';
import globals from 'globals';

export default [
  {ignores: ['**/target/', 'results/']},
  js.configs.recommended,
  {
    languageOptions: {globals: {...globals.browser, echarts: 'readonly'}},
    rules: {
      'curly': 'error',
      'eqeqeq': 'error',
      'no-eval': 'error',
      'no-var': 'error',
      'prefer-const': ['error', {destructuring: 'all'}],
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map(property => ({
          property,
          message: 'Names come from users, so set text only as text.',
        })),
      ],
    },
  },
];
