# "Summary" marks what was seen in a third party's public summary of the paper, in
# github.com/shagunsodhani/papers-I-read.
paper: CSN
notebooks:
  40_csn_conflicting_conditions:
    minutes: {standard: 2, quick: 0.5, benchmarks: 2.1}
    data: [glyphs]
    profiles:
      quick: {seeds: 1, short_lists: [250]}
      smoke: {seeds: 1, steps: 10, short_lists: [20]}
      benchmarks: {data_set: zappos}
    claims:
      masks-beat-standard:
        statement: With masks, one network serves conflicting notions of similarity.
        published: Triplet error 10.73% against 23.72%
        source: &paper Veit et al. 2017; UT Zappos50K
        setting: Glyphs of five unseen font families, under four conditions (as a benchmark, shoes under three)
        measure: Triplet error (%)
        first: learned masks
        second: the standard network
        lower_is_better: true
      one-space-fails:
        statement: One space for all conditions does worse than one for each.
        published: Triplet error 11.35% against 23.72%
        source: *paper
        setting: The same triplets
        measure: Triplet error (%)
        first: specialists
        second: the standard network
        lower_is_better: true
      learned-match-specialists:
        statement: One network with learned masks matches a specialist for each condition.
        published: Triplet error 10.73% against 11.35%
        source: *paper
        setting: The same triplets
        measure: Triplet error (%)
        first: learned masks
        second: specialists
        lower_is_better: true
        margin: 1
      fixed-match-specialists:
        statement: One network with fixed masks matches a specialist for each condition.
        published: Triplet error 10.79% against 11.35%
        source: *paper
        setting: The same triplets
        measure: Triplet error (%)
        first: fixed masks
        second: specialists
        lower_is_better: true
        margin: 1
      learned-need-more:
        statement: With few triplets, fixed masks beat learned ones.
        published: Learned masks need more triplets than fixed ones
        source: summary
        setting: The paper's recipe on lists of 60 to 1,000 triplets for each condition
        measure: Mean triplet error (%)
        first: fixed masks
        second: learned masks
        lower_is_better: true
      sharing-saves-data:
        statement: With few triplets, one network with fixed masks beats the specialists.
        published: No figure checked
        source: not checked against the paper
        setting: The same lists
        measure: Mean triplet error (%)
        first: fixed masks
        second: specialists
        lower_is_better: true
  41_csn_masks_and_search:
    minutes: {standard: 0.7, quick: 0.4, benchmarks: 0.7}
    data: [glyphs]
    profiles:
      quick: {seeds: 1}
      smoke: {seeds: 1, steps: 10}
      benchmarks: {data_set: zappos}
    claims:
      own-attribute:
        statement: Each mask's subspace is organised by its own attribute.
        published: Two-dimensional maps of the subspaces
        source: summary
        setting: The nearest training picture to each test glyph or shoe
        measure: Neighbour accuracy (%)
        first: an attribute's own mask
        second: the other masks
      sparse:
        statement: The penalty on the masks makes them sparse.
        published: Pictures of sparse masks
        source: summary
        setting: Learned masks of 64 dimensions
        measure: Entries at zero (%)
        first: with the penalty
        second: without it
      standard-damages:
        statement: A standard triplet network damages pretrained features.
        published: A probe for the brand does worse after fine-tuning
        source: summary
        setting: A linear probe for the font family or the shoe's brand, which no triplet uses
        measure: Accuracy (%)
        first: the pretrained network
        second: the standard network
      csn-keeps-more:
        statement: A CSN keeps more of the pretrained features than a standard network.
        published: The probe does better on the CSN
        source: summary
        setting: The same probe
        measure: Accuracy (%)
        first: learned masks
        second: the standard network
