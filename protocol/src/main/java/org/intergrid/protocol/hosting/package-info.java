/** What sites, gateways and DVE Managers share in running policies: instances, memory and usage. */
package org.intergrid.protocol.hosting;
