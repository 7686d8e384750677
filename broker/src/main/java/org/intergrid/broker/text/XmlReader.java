package org.intergrid.broker.text;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.intergrid.protocol.BadInput;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.DefaultHandler2;
import org.xml.sax.helpers.LocatorImpl;

/** Reads XML into a tree. It opens no other file and no host, and bounds depth and expansion. */
public final class XmlReader {
  private static final int MAX_DEPTH = 100;
  private static final int MAX_ELEMENTS = 200_000;
  private static final Pattern DECLARATION = Pattern.compile("\\s*+<\\?xml\\s[^>]*+>");
  private static final Pattern SUBSET = Pattern.compile("<!DOCTYPE\\s[^\\[<>]*+([\\[>])");
  private static final Pattern ENTITY_NAME = Pattern.compile("[A-Za-z_][\\w.-]*");
  private static final Pattern UNDECLARED =
      Pattern.compile("The entity \"(.*)\" was referenced, but not declared\\.");

  private XmlReader() {}

  /** The root element. Throws {@link BadInput} with the line and the cause. */
  public static XmlElement read(SourceText source) {
    return read(source, Map.of());
  }

  /** The root element, with these entities' values, as plain text, overriding the file's own. */
  public static XmlElement read(SourceText source, Map<String, String> entities) {
    Tree tree = new Tree(source);
    try {
      parser(tree).parse(new InputSource(new StringReader(prepare(source.text(), entities))));
      return tree.top.children.get(0);
    } catch (SAXException | IOException e) {
      int line = e instanceof SAXParseException at ? at.getLineNumber() : 0;
      String cause = String.valueOf(e.getMessage());
      Matcher entity = UNDECLARED.matcher(cause);
      throw source.error(
          Math.max(line, tree.line),
          entity.matches()
              ? "the entity &%1$s; has no value; give it with --entity %1$s=VALUE"
                  .formatted(entity.group(1))
              : "this is not well-formed XML: " + cause);
    }
  }

  private static XMLReader parser(Tree tree) throws SAXException {
    try {
      SAXParserFactory factory = SAXParserFactory.newDefaultNSInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature("http://xml.org/sax/features/external-general-entities", false);
      factory.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
      factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
      XMLReader parser = factory.newSAXParser().getXMLReader();
      parser.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
      parser.setProperty("http://apache.org/xml/properties/locale", Locale.ROOT);
      parser.setProperty("jdk.xml.totalEntitySizeLimit", "1000000");
      parser.setProperty("http://xml.org/sax/properties/declaration-handler", tree);
      parser.setContentHandler(tree);
      parser.setErrorHandler(tree);
      return parser;
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException("this Java cannot read XML safely", e);
    }
  }

  /** Drops the declaration, since the text is decoded, and declares entities. No line moves. */
  private static String prepare(String text, Map<String, String> entities) {
    Matcher declaration = DECLARATION.matcher(text);
    String body =
        declaration.lookingAt()
            ? declaration.group().replaceAll("[^\n]", "") + text.substring(declaration.end())
            : text;
    if (entities.isEmpty()) {
      return body;
    }
    StringBuilder declared = new StringBuilder();
    entities.forEach(
        (name, value) -> {
          if (!ENTITY_NAME.matcher(name).matches()) {
            throw new BadInput("'" + name + "' cannot name an entity; use letters, digits and _");
          }
          declared.append("<!ENTITY ").append(name).append(" \"");
          value.codePoints().forEach(c -> declared.append("&#38;#").append(c).append(';'));
          declared.append("\">");
        });
    Matcher subset = SUBSET.matcher(body);
    if (!subset.find()) {
      return "<!DOCTYPE given [" + declared + "]>" + body;
    }
    String opening = subset.group(1).equals("[") ? "[" + declared : " [" + declared + "]>";
    return body.substring(0, subset.start(1)) + opening + body.substring(subset.end());
  }

  private record OpenElement(
      int line, Map<String, String> attributes, StringBuilder text, List<XmlElement> children) {
    OpenElement(int line) {
      this(line, new LinkedHashMap<>(), new StringBuilder(), new ArrayList<>());
    }
  }

  private static final class Tree extends DefaultHandler2 {
    private final SourceText source;
    private final OpenElement top = new OpenElement(0);
    private final Deque<OpenElement> open = new ArrayDeque<>(List.of(top));
    private Locator locator = new LocatorImpl();
    private int line = 1;
    private int elements;

    Tree(SourceText source) {
      this.source = source;
    }

    // Inside an entity the parser counts that entity's lines, so the file's line is the highest.
    private int line() {
      line = Math.max(line, locator.getLineNumber());
      return line;
    }

    @Override
    public void setDocumentLocator(Locator given) {
      locator = given;
    }

    @Override
    public void startElement(String namespace, String name, String written, Attributes given) {
      if (open.size() > MAX_DEPTH) {
        throw source.error(line(), "elements are nested more than " + MAX_DEPTH + " deep");
      }
      if (++elements > MAX_ELEMENTS) {
        throw source.error(line(), "there are more than 200,000 elements; split the file");
      }
      OpenElement element = new OpenElement(line());
      for (int i = 0; i < given.getLength(); i++) {
        element.attributes.put(given.getQName(i), given.getValue(i));
      }
      open.push(element);
    }

    @Override
    public void characters(char[] text, int start, int length) {
      line();
      open.getFirst().text.append(text, start, length);
    }

    @Override
    public void endElement(String namespace, String name, String written) {
      OpenElement done = open.pop();
      open.getFirst()
          .children
          .add(
              new XmlElement(
                  source.file(),
                  done.line,
                  namespace,
                  name,
                  Collections.unmodifiableMap(done.attributes),
                  done.text.toString(),
                  List.copyOf(done.children)));
    }

    @Override
    public void externalEntityDecl(String name, @Nullable String publicId, String systemId) {
      throw source.error(
          line(), "the entity '" + name + "' is external, and is never read; write its text here");
    }

    @Override
    public void skippedEntity(String name) {
      throw source.error(
          line(), "the entity &" + name + "; has no value, and an external DTD is never read");
    }
  }
}
