package org.intergrid.testing;

import java.io.IOException;
import java.io.StringReader;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;

/** A card of a report, or its toolbar, as a user reads and works it. */
public final class ReportPart {
  private static final String LABELLED =
      """
      const control = [...part.querySelectorAll('label')]
        .find(label => label.firstChild.textContent === args[0] && !label.hidden).lastChild;
      """;

  private final ChromeDriver driver;
  private final WebElement root;

  /** Where a shape is in its chart, in pixels. */
  public record Bounds(double left, double top, double width, double height) {
    public double centre() {
      return left + width / 2;
    }
  }

  ReportPart(ChromeDriver driver, WebElement root) {
    this.driver = driver;
    this.root = root;
  }

  /** Runs a script that sees this as {@code part}, and the further values as {@code args}. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public <T> T evaluate(String script, Object... args) {
    Object result =
        driver.executeScript("const [part, args] = arguments;\n" + script, root, List.of(args));
    return (T) Objects.requireNonNullElse(result, "");
  }

  /** All that it shows, with single spaces between the words. */
  public String text() {
    return evaluate("return part.innerText.replace(/\\s+/g, ' ')");
  }

  public List<String> choices(String menu) {
    return evaluate(
        LABELLED + "return [...control.options].map(option => option.textContent)", menu);
  }

  public ReportPart choose(String menu, String choice) {
    WebElement option =
        evaluate(
            LABELLED + "return [...control.options].find(option => option.textContent === args[1])",
            menu,
            choice);
    option.click();
    return this;
  }

  public ReportPart type(String field, String text) {
    WebElement input = evaluate(LABELLED + "control.select(); return control", field);
    input.sendKeys(Keys.chord(Keys.CONTROL, "a"), text, Keys.ENTER);
    return this;
  }

  /** Presses a button, such as a column's head or a link in a table. */
  public ReportPart press(String text) {
    reveal("button", text).click();
    return this;
  }

  /** Clicks a series' name in the legend. */
  public ReportPart toggle(String series) {
    new Actions(driver, Duration.ZERO).moveToElement(reveal("svg text", series)).click().perform();
    return this;
  }

  private WebElement reveal(String selector, String text) {
    return evaluate(
        """
        const found = [...part.querySelectorAll(args[0])].find(each => each.textContent === args[1]);
        found.scrollIntoView({block: 'center'});
        return found;
        """,
        selector,
        text);
  }

  public ReportPart search(String text) {
    evaluate(
        """
        const box = part.querySelector('input[type=search]');
        box.value = args[0];
        box.dispatchEvent(new Event('input'));
        """,
        text);
    return this;
  }

  /** The rows of its table's present page, with " | " between the cells. */
  public List<String> rows() {
    return evaluate(
        "return [...part.querySelectorAll('tbody tr')].map(row => [...row.cells].map(cell => cell.textContent).join(' | '))");
  }

  /** The lines of text in its chart. */
  public List<String> labels() {
    return evaluate("return [...part.querySelectorAll('svg text')].map(text => text.textContent)");
  }

  /**
   * The shapes in its chart, the legend's too, that have this attribute, such as {@code
   * fill='#2f6fb5'}.
   */
  public List<Bounds> shapes(String attribute) {
    List<List<Number>> found =
        evaluate(
            """
            const origin = part.querySelector('svg').getBoundingClientRect();
            return [...part.querySelectorAll(`svg path[${args[0]}]`)].flatMap(path => {
              const whole = path.getAttribute('d');
              const pieces = whole.split(/(?=M)/).filter(Boolean).map(piece => {
                path.setAttribute('d', piece);
                const {left, top, width, height} = path.getBoundingClientRect();
                return [left - origin.left, top - origin.top, width, height];
              });
              path.setAttribute('d', whole);
              return pieces;
            });
            """,
            attribute);
    return found.stream()
        .map(
            box ->
                new Bounds(
                    box.get(0).doubleValue(),
                    box.get(1).doubleValue(),
                    box.get(2).doubleValue(),
                    box.get(3).doubleValue()))
        .toList();
  }

  /** The tooltip at a place, given as shares of the chart's width and height from its top left. */
  public String hover(double across, double down) {
    pointAt(across, down).perform();
    return root.findElement(By.className("tip")).getText().replace('\n', ' ');
  }

  public void click(double across, double down) {
    pointAt(across, down).click().perform();
  }

  /** Drags across the middle of the chart. */
  public void drag(double from, double to) {
    int width = root.findElement(By.className("chart")).getRect().getWidth();
    pointAt(from, 0.5)
        .clickAndHold()
        .moveByOffset((int) ((to - from) * width), 0)
        .release()
        .perform();
  }

  private Actions pointAt(double across, double down) {
    List<Number> place =
        evaluate(
            """
            const chart = part.querySelector('.chart');
            chart.scrollIntoView({block: 'center'});
            const {left, top, width, height} = chart.getBoundingClientRect();
            return [left + args[0] * width, top + args[1] * height];
            """,
            across,
            down);
    return new Actions(driver, Duration.ZERO)
        .moveToLocation(place.get(0).intValue(), place.get(1).intValue());
  }

  /** Presses Save SVG, and parses the file that the browser is given. */
  public Element save() {
    String file =
        evaluate(
            """
            const create = URL.createObjectURL;
            let saved;
            URL.createObjectURL = blob => create(saved = blob);
            part.querySelector('.top > button').click();
            URL.createObjectURL = create;
            return saved.text();
            """);
    try {
      return DocumentBuilderFactory.newDefaultNSInstance()
          .newDocumentBuilder()
          .parse(new InputSource(new StringReader(file)))
          .getDocumentElement();
    } catch (IOException | ParserConfigurationException | SAXException e) {
      throw new AssertionError("the saved figure is not XML", e);
    }
  }

  /** The lines of text in the saved file. */
  public List<String> savedLabels() {
    NodeList texts = save().getElementsByTagName("text");
    return IntStream.range(0, texts.getLength())
        .mapToObj(i -> texts.item(i).getTextContent())
        .toList();
  }
}
