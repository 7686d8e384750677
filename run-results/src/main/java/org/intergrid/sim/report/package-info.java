/** Self-contained HTML reports, and the bounded summaries that their charts are drawn from. */
package org.intergrid.sim.report;
