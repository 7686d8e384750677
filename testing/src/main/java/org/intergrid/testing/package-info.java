/** What the tests of several modules need from the machine that they run on. */
package org.intergrid.testing;
