package io.github.sedonagbx.io;

import io.github.sedonagbx.error.GbxException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.HttpURLConnection;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.security.cert.CertificateException;
import java.util.Base64;

/**
 * One ranged GET, with its redirects and retries. HEAD is never used, as presigned URLs refuse it.
 * No message or cause that leaves here holds the URL's query or credentials.
 */
final class HttpRange {
  private static final int TRIES = 6;
  private static final int FIRST_WAIT_MILLIS = 100;
  private static final int LONGEST_WAIT_MILLIS = 30_000;
  private static final int TIMEOUT_MILLIS = 60_000;
  private static final int MAX_REDIRECTS = 10;

  /** Reads a response of status 200, 206 or 416. An {@code IOException} has it tried again. */
  interface Handler<T> {
    T read(HttpURLConnection response) throws IOException;
  }

  private HttpRange() {}

  static <T> T get(String url, long first, long last, Handler<T> handler) throws IOException {
    String name = InputFile.display(url);
    String problem = "";
    for (int attempt = 0; attempt < TRIES; attempt++) {
      long wait = (long) FIRST_WAIT_MILLIS << attempt;
      try {
        HttpURLConnection response = follow(url, "bytes=" + first + "-" + last);
        int status = response.getResponseCode();
        if (status == 200 || status == 206 || status == 416) {
          return handler.read(response);
        }
        wait = Math.max(wait, 1000 * response.getHeaderFieldLong("Retry-After", 0));
        response.disconnect();
        problem = "status " + status;
        if (status == 404 || status == 410) {
          throw new GbxException(name + " does not exist (" + problem + ").");
        } else if (status > 0 && status < 500 && status != 429 && status != 408) {
          throw new GbxException("The server refuses " + name + " (" + problem + ").");
        }
      } catch (MalformedURLException | IllegalArgumentException e) {
        throw new GbxException(name + " is not a valid URL, or redirects to one that is not.");
      } catch (IOException e) {
        if (e.getCause() instanceof CertificateException) {
          throw new GbxException(
              "The certificate of " + name + " is not trusted: " + e.getMessage());
        }
        problem = e.toString().replaceAll("\\?\\S*", "").replaceAll("//\\S*@", "//");
      }
      pause(attempt == TRIES - 1 ? 0 : Math.min(LONGEST_WAIT_MILLIS, wait));
    }
    throw new GbxException("Cannot read %s after %d tries: %s.".formatted(name, TRIES, problem));
  }

  private static HttpURLConnection follow(String location, String range) throws IOException {
    URL named = new URL(location.replace(" ", "%20"));
    URL url = named;
    for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      HttpURLConnection request = (HttpURLConnection) url.openConnection();
      request.setInstanceFollowRedirects(false);
      request.setConnectTimeout(TIMEOUT_MILLIS);
      request.setReadTimeout(TIMEOUT_MILLIS);
      request.setRequestProperty("Range", range);
      request.setRequestProperty("Accept", "*/*");
      request.setRequestProperty("Accept-Encoding", "identity");
      if (named.getUserInfo() != null && origin(url).equals(origin(named))) {
        byte[] user =
            URLDecoder.decode(named.getUserInfo().replace("+", "%2B"), StandardCharsets.UTF_8)
                .getBytes(StandardCharsets.UTF_8);
        request.setRequestProperty(
            "Authorization", "Basic " + Base64.getEncoder().encodeToString(user));
      }
      String target =
          request.getResponseCode() / 100 == 3 ? request.getHeaderField("Location") : null;
      if (target == null) {
        return request;
      }
      request.disconnect();
      URL next = new URL(url, target);
      if (!next.getProtocol().equals("https") && !next.getProtocol().equals(url.getProtocol())) {
        throw new GbxException(
            InputFile.display(location)
                + " redirects to "
                + next.getProtocol()
                + ", which is not followed.");
      }
      url = next;
    }
    throw new GbxException(InputFile.display(location) + " redirects too many times.");
  }

  private static String origin(URL url) {
    return url.getProtocol() + "://" + url.getHost() + ":" + url.getPort();
  }

  private static void pause(long millis) throws IOException {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }
}
