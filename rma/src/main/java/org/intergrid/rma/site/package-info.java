/** What all parts of an RMA share: its configuration, its policies and its plan of slots. */
package org.intergrid.rma.site;
