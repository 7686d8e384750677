/** Where the contents of sandboxes are kept, by digest. */
package org.intergrid.drivers.files;
