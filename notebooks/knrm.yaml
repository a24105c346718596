# "Reprint" marks numbers from Dai et al.'s table as NTMC-Community/MatchZoo-Studio reprints it.
paper: Conv-KNRM
notebooks:
  50_knrm_soft_matches:
    minutes: {standard: 1.4, quick: 0.7}
    data: [insuranceqa, minilm]
    profiles:
      quick: {seeds: 1}
      smoke: {seeds: 1, steps: 10, questions: 60}
    claims:
      beats-bm25:
        statement: K-NRM beats BM25.
        published: nDCG@10 0.428 against 0.287
        source: Xiong et al. 2017, Table 4a; Sogou
        setting: &task Re-ranking BM25's best 50 for InsuranceQA's 2,000 test questions
        measure: nDCG@10
        first: K-NRM
        second: BM25
        digits: 3
      beats-exact-match:
        statement: Soft matches matter.
        published: nDCG@10 0.428 against 0.294
        source: &ablations Xiong et al. 2017, Table 6; Sogou
        setting: *task
        measure: nDCG@10
        first: K-NRM
        second: its exact-match kernel alone
        digits: 3
      beats-mean-pooling:
        statement: Kernels beat mean pooling.
        published: nDCG@10 0.428 against 0.361
        source: *ablations
        setting: *task
        measure: nDCG@10
        first: K-NRM
        second: mean pooling
        digits: 3
      beats-max-pooling:
        statement: Kernels beat max pooling.
        published: nDCG@10 0.428 against 0.298
        source: *ablations
        setting: *task
        measure: nDCG@10
        first: K-NRM
        second: max pooling
        digits: 3
      beats-frozen-embeddings:
        statement: Training the word vectors matters.
        published: nDCG@10 0.428 against 0.322
        source: *ablations
        setting: *task
        measure: nDCG@10
        first: K-NRM
        second: frozen embeddings
        digits: 3
  51_knrm_ngrams:
    minutes: {standard: 5.7, quick: 1.6}
    data: [insuranceqa, minilm, cross-encoder]
    profiles:
      quick: {seeds: 1, sample: 10}
      smoke: {seeds: 1, steps: 10, questions: 60, sample: 2}
    claims:
      beats-k-nrm:
        statement: Conv-KNRM beats K-NRM.
        published: nDCG@10 0.481 against 0.428
        source: &reprint Dai et al. 2018, reprint; Sogou
        setting: *task
        measure: nDCG@10
        first: Conv-KNRM
        second: K-NRM
        digits: 3
      gain-at-the-top:
        statement: Conv-KNRM's gain is largest at the top rank.
        published: 27% in nDCG@1 against 12% in nDCG@10
        source: *reprint
        setting: *task
        measure: Gain over K-NRM in percent
        first: nDCG@1
        second: nDCG@10
      longer-ngrams-help:
        statement: Bigrams and trigrams help.
        published: No figure checked
        source: Dai et al. 2018
        setting: *task
        measure: nDCG@10
        first: n-grams without cross-matching
        second: unigram convolution
        digits: 3
      cross-matching-helps:
        statement: Matching n-grams of different lengths helps.
        published: No figure checked
        source: Dai et al. 2018
        setting: *task
        measure: nDCG@10
        first: Conv-KNRM
        second: no cross-matching
        digits: 3
