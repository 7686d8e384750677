package org.intergrid.sim.torture;

import com.google.protobuf.Message;
import java.util.function.UnaryOperator;
import org.intergrid.engine.Model;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.ForwardingComponent;
import org.intergrid.protocol.ForwardingContext;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.wire.Frame;
import org.intergrid.sim.scenario.ForwardingModel;

/** A sound component, to be made faulty by overriding a method. */
class Planted extends ForwardingComponent {

  Planted(Component sound) {
    super(sound);
  }

  /** The model, with a fault in every component. */
  static Model in(Model model, UnaryOperator<Component> fault) {
    return new ForwardingModel(model) {
      @Override
      public Component create(Address address) {
        return fault.apply(model.create(address));
      }
    };
  }

  /** A component that misreads its messages, whether or not they come in frames. */
  static UnaryOperator<Component> hearing(UnaryOperator<Message> misreading) {
    return sound ->
        new Planted(sound) {
          @Override
          public void onMessage(Address from, Message message, Context context) {
            Message heard =
                message instanceof Frame frame
                    ? frame.toBuilder()
                        .setPayload(Wire.pack(misreading.apply(Wire.unpack(frame.getPayload()))))
                        .build()
                    : misreading.apply(message);
            sound.onMessage(from, heard, context);
          }
        };
  }

  /** A component that records its events truly, but misremembers them. */
  static UnaryOperator<Component> remembering(UnaryOperator<Message> misremembering) {
    return sound ->
        new Planted(sound) {
          @Override
          public void apply(Message event, long atMs) {
            sound.apply(misremembering.apply(event), atMs);
          }
        };
  }

  /** A component that, when it wakes, records other events than it decided on. */
  static Component recording(Component sound, UnaryOperator<Message> substitute) {
    return new Planted(sound) {
      @Override
      public void onWake(Context host) {
        sound.onWake(
            new ForwardingContext(host) {
              @Override
              public void record(Message event) {
                host.record(substitute.apply(event));
              }
            });
      }
    };
  }
}
