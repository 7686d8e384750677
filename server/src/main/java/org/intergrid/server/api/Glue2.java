package org.intergrid.server.api;

import java.io.StringWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.intergrid.protocol.wire.SlotType;
import org.intergrid.server.client.ApiClient;

/**
 * Writes inventories in the XML rendering of OGF's GLUE 2.0. A grid is an AdminDomain, a site is a
 * ComputingService, and a slot is an instance of its ExecutionEnvironment. The schema fixes the
 * order of the elements.
 */
final class Glue2 {
  private static final String NAMESPACE = "http://schemas.ogf.org/glue/2009/03/spec_2.0_r1";

  private final XMLStreamWriter xml;
  private final String created;

  private Glue2(XMLStreamWriter xml, long nowMs) {
    this.xml = xml;
    created = Instant.ofEpochMilli(nowMs).truncatedTo(ChronoUnit.SECONDS).toString();
  }

  static String document(List<String> grids, List<SiteInventory> inventory, long nowMs) {
    Map<String, List<SiteInventory>> sites =
        inventory.stream().collect(Collectors.groupingBy(SiteInventory::grid));
    StringWriter text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      Glue2 glue = new Glue2(xml, nowMs);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeStartElement("Domains");
      xml.writeDefaultNamespace(NAMESPACE);
      for (String grid : grids) {
        glue.open("AdminDomain", "Domain", grid);
        for (SiteInventory site : sites.getOrDefault(grid, List.of())) {
          glue.service(site);
        }
        xml.writeEndElement();
      }
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException("writing to a string cannot fail", e);
    }
    return text + "\n";
  }

  private void service(SiteInventory site) throws XMLStreamException {
    int used = site.assertedSlots() - site.freeSlots();
    open("ComputingService", "Service", site.site());
    value("Type", "org.intergrid.rma");
    value("QualityLevel", "production");

    open("ComputingShare", "Share", site.site());
    value("MaxSlotsPerJob", site.assertion().getCapacity());
    value("ServingState", site.assertedSlots() > 0 ? "production" : "queueing");
    value("FreeSlots", site.freeSlots());
    value("UsedSlots", used);
    xml.writeEndElement();

    open("ComputingManager", "Manager", site.site());
    value("ProductName", "intergrid");
    value("Reservation", true);
    value("TotalSlots", site.assertion().getCapacity());
    value("SlotsUsedByGridJobs", used);
    xml.writeStartElement("ExecutionEnvironments");
    environment(site, used);
    xml.writeEndElement();
    xml.writeEndElement();

    xml.writeEndElement();
  }

  private void environment(SiteInventory site, int used) throws XMLStreamException {
    SlotType slot = site.assertion().getSlotType();
    open("ExecutionEnvironment", "Resource", site.site());
    value("Platform", slot.getArchitecture().isEmpty() ? "UNDEFINEDVALUE" : slot.getArchitecture());
    value("TotalInstances", site.assertion().getCapacity());
    value("UsedInstances", used);
    value("LogicalCPUs", Math.max(1, slot.getCores()));
    value("MainMemorySize", slot.getMemoryBytes() / 1_000_000);
    value("OSFamily", "UNDEFINEDVALUE");
    value("ConnectivityIn", "undefined");
    value("ConnectivityOut", "undefined");
    xml.writeEndElement();
  }

  private void open(String entity, String baseType, String name) throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement(entity);
    xml.writeAttribute("BaseType", baseType);
    xml.writeAttribute("CreationTime", created);
    value("ID", "urn:intergrid:" + entity + ":" + ApiClient.escape(name));
    value("Name", name);
  }

  private void value(String element, Object value) throws XMLStreamException {
    xml.writeStartElement(element);
    // XML has no way to write these.
    xml.writeCharacters(value.toString().replaceAll("[\\p{Cntrl}\\uFFFE\\uFFFF]", "\uFFFD"));
    xml.writeEndElement();
  }
}
