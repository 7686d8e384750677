package org.intergrid.broker.bpdl;

import java.util.Locale;
import java.util.Objects;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import javax.xml.validation.ValidatorHandler;
import org.intergrid.broker.text.XmlElement;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.AttributesImpl;

/** Checks a tree against the bundled schema. */
final class BpdlSchema {
  static final String NAMESPACE = "uri:BrokerPropertyDescriptionLanguage";
  private static final Schema SCHEMA = load();

  private BpdlSchema() {}

  private static Schema load() {
    try {
      return SchemaFactory.newDefaultInstance()
          .newSchema(Objects.requireNonNull(BpdlSchema.class.getResource("bpdl.xsd")));
    } catch (SAXException e) {
      throw new IllegalStateException("the bundled BPDL schema is damaged", e);
    }
  }

  static void check(XmlElement root) {
    if (!root.namespace().equals(NAMESPACE) || !root.name().matches("BPDL?")) {
      throw root.error("the root must be <BPDL xmlns=\"" + NAMESPACE + "\">");
    }
    ValidatorHandler validator = SCHEMA.newValidatorHandler();
    try {
      validator.setProperty("http://apache.org/xml/properties/locale", Locale.ROOT);
      validator.startDocument();
    } catch (SAXException e) {
      throw new IllegalStateException(e);
    }
    feed(root, validator);
  }

  private static void feed(XmlElement element, ValidatorHandler validator) {
    AttributesImpl attributes = new AttributesImpl();
    // Attributes with a prefix are extensions, which the schema lets pass.
    element.attributes().entrySet().stream()
        .filter(each -> !each.getKey().contains(":"))
        .forEach(
            each -> attributes.addAttribute("", each.getKey(), each.getKey(), "", each.getValue()));
    try {
      validator.startElement(element.namespace(), element.name(), element.name(), attributes);
      validator.characters(element.text().toCharArray(), 0, element.text().length());
      element.children().forEach(child -> feed(child, validator));
      validator.endElement(element.namespace(), element.name(), element.name());
    } catch (SAXException e) {
      throw element.error(
          "this is not valid BPDL: "
              + String.valueOf(e.getMessage())
                  .replaceFirst("^cvc-\\S+ ", "")
                  .replace("\"" + NAMESPACE + "\":", ""));
    }
  }
}
