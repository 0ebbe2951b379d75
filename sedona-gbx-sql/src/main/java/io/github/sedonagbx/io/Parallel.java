package io.github.sedonagbx.io;

import static java.util.Objects.requireNonNull;

import io.github.sedonagbx.catalyst.Interop;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Overlaps calls that mostly wait on a network. */
public final class Parallel {
  /** How many files to ask about at once. */
  public static final int LOOK_UPS = 48;

  /** A call that reads. */
  @FunctionalInterface
  public interface Call<A, B> {
    B apply(A input) throws IOException;
  }

  private Parallel() {}

  /** Returns the results in the inputs' order, or throws the failure of the first that fails. */
  public static <A, B> List<B> map(List<A> inputs, int threads, Call<A, B> call)
      throws IOException {
    if (inputs.size() == 1) {
      return List.of(call.apply(inputs.get(0)));
    }
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      List<B> results = new ArrayList<>();
      for (Future<B> result :
          inputs.stream().map(input -> pool.submit(() -> call.apply(input))).toList()) {
        results.add(result.get());
      }
      return results;
    } catch (ExecutionException e) {
      throw Interop.rethrow(requireNonNull(e.getCause()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } finally {
      pool.shutdownNow();
    }
  }
}
