/** Users' text inside the scenarios that commands write. */
package org.intergrid.cli.text;
