/** Users' text on its way in and out: file encodings, wildcards and shell words. */
package org.intergrid.text;
